"""`keel-fkbel partition`"""

import re
from dataclasses import replace
from pathlib import Path

import click

from keel_fkbel.cli.options import FILE, column_options
lazy from keel_fkbel.formats.data import ColumnChoices, read_dataset, summary
lazy from keel_fkbel.keel.partitions import word_name, write_partition


@click.command()
@click.argument("data", type=FILE)
@click.option("--folds", metavar="K|5x2", default="10", show_default=True, help="The scheme.")
@click.option("--out", "folder", metavar="DIR", required=True, type=FILE, help="For the files.")
@click.option(
    "--seed", type=click.IntRange(0), default=1, show_default=True, help="Of the shuffle."
)
@column_options
def partition(
    data: Path,
    folds: str,
    folder: Path,
    seed: int,
    target: str | None,
    ignore: tuple[str, ...],
    nominal: tuple[str, ...],
    encoding: str,
) -> None:
    """Split a table into stratified training and test files under KEEL's names."""
    if not re.fullmatch(r"[0-9]{1,9}|5x2", folds.lower()):
        raise click.BadParameter(f"give a number or 5x2, not '{folds}'", param_hint="--folds")
    table = read_dataset(data, ColumnChoices(target, ignore, nominal, encoding))
    dataset = replace(table.learnable(), name=word_name(data.stem))
    written = write_partition(dataset, folder, folds.lower(), seed)
    click.echo(f"{data.name}: {summary(table)}")
    click.echo(f"{written.folds} folds of {len(dataset)} rows, from {written.pairs()[0][0]} on")
