"""KEEL's config file: an algorithm, its input and output files, and `name = value` lines."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from keel_fkbel.errors import InputError
from keel_fkbel.formats.lines import read_lines
from keel_fkbel.parameters import plain

_HEADINGS = {
    "algorithm": "algorithm",
    "inputdata": "inputData",
    "outputdata": "outputData",
    "outputdatatabular": "outputData",
}
_COMMENTS = ("#", "%", "//")
# KEEL's GUI doubles the quotes around a previous node's extra outputs. Here those pair up
# into blank paths, which are dropped.
_PATH = re.compile(r'"([^"]*)"|([^\s",]+)')


class Entry(NamedTuple):
    name: str
    value: str
    line: int


@dataclass(frozen=True)
class Config:
    """Paths are as written: KEEL takes them from the working directory."""

    algorithm: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    entries: tuple[Entry, ...]
    """The parameter lines, `seed` among them."""
    lines: Mapping[str, int]
    """Where `algorithm`, `inputData` and `outputData` stand."""

    @property
    def parameters(self) -> dict[str, str]:
        return {entry.name: entry.value for entry in self.entries}


def read_config(path: str | PathLike[str]) -> Config:
    """The config of any KEEL module. Parameters are not checked."""
    headings: dict[str, Entry] = {}
    entries = []
    for number, line in enumerate(read_lines(path), 1):
        line = line.strip()
        if not line or line.startswith(_COMMENTS):
            continue
        name, equals, value = line.partition("=")
        if not equals or not name:
            raise InputError(
                f"a config's lines read 'name = value', not '{line:.60}'", path, number
            )
        entry = Entry(name.strip(), value.strip(), number)
        heading = _HEADINGS.get(plain(name))
        # Some of KEEL's methods have a parameter that is also called Algorithm.
        if heading is None or (heading == "algorithm" and heading in headings):
            entries.append(entry)
        elif headings.setdefault(heading, entry) is not entry:
            raise InputError(f"{heading} is given twice", path, number)
    for heading in _HEADINGS.values():
        if heading not in headings:
            raise InputError(f"the config has no '{heading} = ...' line", path)
    return Config(
        headings["algorithm"].value,
        _paths(headings["inputData"].value),
        _paths(headings["outputData"].value),
        tuple(entries),
        {heading: entry.line for heading, entry in headings.items()},
    )


def _paths(text: str) -> tuple[str, ...]:
    return tuple(quoted or bare for quoted, bare in _PATH.findall(text) if quoted.strip() or bare)


def config_text(
    algorithm: str,
    inputs: Iterable[str | PathLike[str]],
    outputs: Iterable[str | PathLike[str]],
    parameters: Mapping[str, object],
) -> str:
    """A config in KEEL's layout. `parameters` go by their printed names, `seed` first."""
    lines = [
        f"algorithm = {algorithm}",
        f"inputData = {_quoted(inputs)}",
        f"outputData = {_quoted(outputs)}",
        "",
        *(f"{name} = {value}" for name, value in parameters.items()),
    ]
    return "\n".join(lines) + "\n"


def _quoted(paths: Iterable[str | PathLike[str]]) -> str:
    names = [str(path) for path in paths]
    for name in names:
        if re.search(r'["\r\n]', name):
            raise InputError("a config cannot hold a path with a quote or a line break", name)
    return " ".join(f'"{name}"' for name in names)
