"""`keel-fkbel experiment`"""

from pathlib import Path

import click

from keel_fkbel.cli.options import FILE
lazy from keel_fkbel.keel.contenders import gather_contenders
lazy from keel_fkbel.keel.experiment import write_experiment
lazy from keel_fkbel.keel.partitions import find_partitions


@click.command()
@click.argument("folders", metavar="DATASET_DIR...", nargs=-1, required=True, type=FILE)
@click.option(
    "--method", "methods", metavar="NAME", multiple=True, help="One of ours.  [default: fkbel]"
)
@click.option(
    "--variant",
    "variants",
    metavar="NAME:PARAMETER=VALUE",
    multiple=True,
    help="A method with other settings: the one that NAME starts with, else the first.",
)
@click.option("--jar", "jars", multiple=True, type=FILE, help="The jar of a KEEL method.")
@click.option("--spec", "specs", multiple=True, type=FILE, help="The XML spec of each --jar.")
@click.option(
    "--seeds", type=click.IntRange(1, 1000), default=1, show_default=True, help="Runs of a fold."
)
@click.option(
    "--partition",
    "scheme",
    metavar="SCHEME",
    help="Such as 5, 10dobscv or 5x2.  [default: a folder's only one, else 10]",
)
@click.option("--out", "tree", metavar="DIR", required=True, type=FILE, help="The new tree.")
def experiment(
    folders: tuple[Path, ...],
    methods: tuple[str, ...],
    variants: tuple[str, ...],
    jars: tuple[Path, ...],
    specs: tuple[Path, ...],
    seeds: int,
    scheme: str | None,
    tree: Path,
) -> None:
    """Write an experiment as KEEL exports one, or add to one.

    A DATASET_DIR holds a data set's folds, or folders that do.
    """
    if len(jars) != len(specs):
        raise click.UsageError("give one --spec for each --jar")
    contenders = gather_contenders(methods, list(zip(jars, specs, strict=True)), variants)
    partitions = find_partitions(folders, scheme)
    count = write_experiment(tree, partitions, contenders, seeds)
    click.echo(f"Methods: {', '.join(contender.name for contender in contenders)}")
    named = (f"{partition.dataset} ({partition.scheme})" for partition in partitions)
    click.echo(f"Data sets (partition): {', '.join(named)}")
    click.echo(f"Jobs in {tree}: {count}")
