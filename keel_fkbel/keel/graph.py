"""An experiment's jobs, and which of them wait for which."""

import os
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import Config, read_config
from keel_fkbel.keel.sentences import PLAN, Sentence, read_sentences


class Job(NamedTuple):
    name: str
    base: Path
    """The experiment's scripts/ folder, as an absolute path."""
    sentences: tuple[Sentence, ...]
    """Run in order. Only a statistical test over several data sets has more than one."""
    inputs: tuple[Path, ...]
    """Its configs, its data and, for a job that is not ours, its jar."""
    outputs: tuple[Path, ...]
    fault: str | None = None
    """Why its config cannot be read."""

    @property
    def is_ours(self) -> bool:
        return len(self.sentences) == 1 and self.sentences[0].is_ours


class Graph(NamedTuple):
    jobs: dict[str, Job]
    """By name, each after those that it waits for."""
    waits_for: dict[str, set[str]]
    written: frozenset[Path]
    """The outputs of all jobs."""


def read_graph(tree: Path) -> Graph:
    base = tree.resolve() / "scripts"
    steps = defaultdict(list)
    for sentence in read_sentences(tree):
        step = _step(sentence, base)
        steps[step.name].append(step)
    jobs = {name: _joined(parts) for name, parts in steps.items()}

    waits_for: dict[str, set[str]] = {}
    writers: dict[Path, list[str]] = {}
    for name, job in jobs.items():
        waits_for[name] = {earlier for path in job.outputs for earlier in writers.get(path, ())}
        for path in job.outputs:
            writers.setdefault(path, []).append(name)
    for name, job in jobs.items():
        waits_for[name] |= {each for path in job.inputs for each in writers.get(path, ())} - {name}
    try:
        order = list(TopologicalSorter(waits_for).static_order())
    except CycleError as error:
        circle = " -> ".join(error.args[1])
        raise InputError(f"these jobs wait for each other: {circle}", tree / PLAN) from None
    return Graph({name: jobs[name] for name in order}, waits_for, frozenset(writers))


def _step(sentence: Sentence, base: Path) -> Job:
    script = PurePosixPath(sentence.script)
    try:
        config = read_config(base / script)
    except InputError as error:
        return Job(str(script), base, (sentence,), (), (), str(error))
    except OSError as error:
        return Job(str(script), base, (sentence,), (), (), f"{error.filename}: {error.strerror}")
    is_jar = "-jar" in sentence.options and not sentence.is_ours
    read = (sentence.script, *config.inputs, *[sentence.executable] * is_jar)
    inputs, outputs = (
        tuple(Path(os.path.normpath(base / name)) for name in dict.fromkeys(names))
        for names in (read, config.outputs)
    )
    name = script.parent if _spans_datasets(config) else script
    return Job(str(name), base, (sentence,), inputs, outputs)


def _spans_datasets(config: Config) -> bool:
    """KEEL's tests and tables have a config a data set, each building on the earlier ones."""
    is_check = config.parameters.get("subAlgorithm", "").startswith("StatCheck")
    return any(output.endswith(".stat") for output in config.outputs) and not is_check


def _joined(steps: list[Job]) -> Job:
    return steps[0]._replace(
        sentences=tuple(dict.fromkeys(step.sentences[0] for step in steps)),
        inputs=tuple(dict.fromkeys(path for step in steps for path in step.inputs)),
        outputs=tuple(dict.fromkeys(path for step in steps for path in step.outputs)),
    )
