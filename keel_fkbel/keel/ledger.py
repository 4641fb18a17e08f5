"""The record of an experiment's finished jobs, by which a run skips them."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from keel_fkbel import __version__
from keel_fkbel.formats.files import write_files
from keel_fkbel.keel.graph import Job

LEDGER_NAME = ".finished-jobs"


class _Entry(NamedTuple):
    signature: str
    sizes: list[int | None]
    """Of each output; None for one that the job declares but does not write."""


class Ledger:
    """A line is added as each job ends, so a killed run loses only the jobs under way."""

    def __init__(self, tree: Path) -> None:
        self.path = tree / LEDGER_NAME
        self._entries: dict[str, _Entry] = {}
        self._digests: dict[Path, bytes] = {}
        for line in self.path.read_bytes().splitlines() if self.path.exists() else []:
            with suppress(ValueError, TypeError):  # a line cut short
                name, *entry = json.loads(line)
                self._entries[name] = _Entry(*entry)

    def signature(self, job: Job) -> str:
        """A hash of all that the job's results follow from. Its inputs must be final."""
        program = __version__ if job.is_ours else [sentence.words for sentence in job.sentences]
        digest = hashlib.sha256(json.dumps(program).encode())
        for path in job.inputs:
            if path not in self._digests:
                self._digests[path] = _digest(path)
            digest.update(self._digests[path])
        return digest.hexdigest()

    def is_finished(self, job: Job) -> bool:
        entry = self._entries.get(job.name)
        return entry is not None and entry == (self.signature(job), _sizes(job))

    def forget(self, job: Job) -> bool:
        """Returns whether the job had been recorded."""
        return self._entries.pop(job.name, None) is not None

    def record(self, job: Job, signature: str) -> None:
        self._entries[job.name] = _Entry(signature, _sizes(job))
        with self.path.open("a", encoding="ascii") as file:
            file.write(self._line(job.name))

    def tidy(self) -> None:
        """Rewrite the file in order of name, so that it does not show how the run went."""
        write_files({self.path: map(self._line, sorted(self._entries))})

    def _line(self, name: str) -> str:
        return json.dumps([name, *self._entries[name]]) + "\n"


def _digest(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:  # the job itself will say what is wrong, if it needs the file
        return b"unreadable"


def _sizes(job: Job) -> list[int | None]:
    return [path.stat().st_size if path.is_file() else None for path in job.outputs]
