"""`keel-fkbel run`"""

import sys
from pathlib import Path

import click

from keel_fkbel.cli.options import FILE
from keel_fkbel.cores import core_count
lazy from keel_fkbel.keel.runner import run_experiment
lazy from keel_fkbel.keel.workers import LocalWorkers, cluster_workers
lazy from keel_fkbel.progress import terminal_progress


@click.command()
@click.argument("tree", metavar="DIR", type=FILE)
@click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Jobs at once, a core each.  [default: all cores]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
def run(tree: Path, jobs: int | None, scheduler: str | None) -> None:
    """Run an experiment's unfinished jobs, KEEL's Java ones included."""
    if scheduler is not None and jobs:
        raise click.UsageError("a cluster has its own number of workers: leave out -j")
    workers = (
        LocalWorkers(jobs or core_count()) if scheduler is None else cluster_workers(scheduler)
    )
    with workers as executor, terminal_progress("jobs") as progress:
        outcome = run_experiment(tree, executor, progress)

    for name, cause in sorted(outcome.failed.items()):
        click.echo(f"failed: {name}: {' '.join(cause.splitlines())}", err=True)
    for name in sorted(outcome.blocked):
        click.echo(f"not run: {name}: it waits for a failed job", err=True)
    summary = f"Jobs: {outcome.ran} run, {outcome.skipped} already finished"
    if outcome.failed:
        summary += f", {len(outcome.failed)} failed, {len(outcome.blocked)} not run"
    click.echo(summary + ".")
    if outcome.failed:
        sys.exit(1)
