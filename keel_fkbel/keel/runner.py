"""Running all of an experiment's jobs that are not finished."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path
from queue import Empty, SimpleQueue

from keel_fkbel.keel.execution import execute, remove_outputs
from keel_fkbel.keel.graph import Graph, Job, read_graph
from keel_fkbel.keel.ledger import Ledger

_TICK_SECONDS = 0.5  # how often a waiting run redraws its progress and, on Windows, hears Ctrl-C


@dataclass
class Outcome:
    ran: int = 0
    skipped: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    """The cause, by job."""
    blocked: list[str] = field(default_factory=list)
    """Jobs that wait for a failed one."""


def run_experiment(
    tree: Path, workers: Executor, progress: Callable[[int, int], None] = lambda done, total: None
) -> Outcome:
    graph, ledger, outcome = read_graph(tree), Ledger(tree), Outcome()
    due = _due_jobs(graph, ledger, outcome)
    # Old results go before any new one comes, or a broken run would leave a mix of both.
    for job in due.values():
        if ledger.forget(job):
            remove_outputs(job)
    _remove_drafts([ledger.path, *(path for job in due.values() for path in job.outputs)])
    ledger.tidy()

    order = TopologicalSorter({name: graph.waits_for[name] & due.keys() for name in due})
    order.prepare()
    under_way: dict[Future[str | None], tuple[Job, str]] = {}
    ended: SimpleQueue[Future[str | None]] = SimpleQueue()
    while True:
        for job in sorted((due[name] for name in order.get_ready()), key=_length, reverse=True):
            signature = ledger.signature(job)
            future = workers.submit(execute, job)
            under_way[future] = job, signature
            future.add_done_callback(ended.put)
        if not under_way:
            break
        with suppress(Empty):
            future = ended.get(timeout=_TICK_SECONDS)
            job, signature = under_way.pop(future)
            if cause := _failure(future):
                outcome.failed[job.name] = cause
            else:
                ledger.record(job, signature)
                order.done(job.name)
                outcome.ran += 1
                del due[job.name]
        progress(outcome.ran + len(outcome.failed), outcome.ran + len(due))
    ledger.tidy()
    outcome.blocked += [name for name in due if name not in outcome.failed]
    return outcome


def _due_jobs(graph: Graph, ledger: Ledger, outcome: Outcome) -> dict[str, Job]:
    """The jobs to run. Those that cannot start keep the results that they have."""
    due: dict[str, Job] = {}
    stuck: set[str] = set()
    for name, job in graph.jobs.items():
        if graph.waits_for[name] & stuck:
            outcome.blocked.append(name)
            stuck.add(name)
        elif not graph.waits_for[name] & due.keys() and ledger.is_finished(job):
            outcome.skipped += 1
        elif cause := job.fault or _lack(job, graph):
            outcome.failed[name] = cause
            stuck.add(name)
        else:
            due[name] = job
    return due


def _lack(job: Job, graph: Graph) -> str | None:
    for path in job.inputs:
        if path not in graph.written and not path.exists():
            return f"{path}: no such file"
    return None


def _length(job: Job) -> tuple[bool, int]:
    """A guess, by which long jobs start first and the workers end together."""
    return not job.is_ours, sum(path.stat().st_size for path in job.inputs if path.exists())


def _failure(future: Future[str | None]) -> str | None:
    if future.cancelled():
        return "the cluster cancelled it"
    error = future.exception()
    return future.result() if error is None else str(error) or type(error).__name__


def _remove_drafts(paths: Iterable[Path]) -> None:
    """What `write_files` leaves behind when it is killed."""
    paths = set(paths)
    for folder in {path.parent for path in paths}:
        for draft in folder.glob(".*.part"):
            if folder / draft.name[1:].rsplit(".", 2)[0] in paths:
                draft.unlink(missing_ok=True)
