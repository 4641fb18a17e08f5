import re
from dataclasses import replace
from pathlib import Path

import click


@click.command()
@click.argument("data", type=click.Path(path_type=Path))
@click.option("--folds", metavar="K|5x2", default="10", show_default=True)
@click.option("--out", "folder", metavar="DIR", required=True, type=click.Path(path_type=Path))
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--target")
def partition(data: Path, folds: str, folder: Path, seed: int, target: str | None) -> None:
    """Split a table into stratified training and test files under KEEL's names."""
    from keel_fkbel.formats.data import ColumnChoices, read_dataset
    from keel_fkbel.keel.partitions import word_name, write_partition

    if not re.fullmatch(r"[1-9][0-9]{0,8}|5x2", folds.lower()):
        raise click.BadParameter(f"give a number or 5x2, not '{folds}'", param_hint="--folds")
    table = read_dataset(data, ColumnChoices(target))
    dataset = replace(table.learnable(), name=word_name(data.stem))
    written = write_partition(dataset, folder, folds.lower(), seed)
    first = written.pairs()[0][0]
    click.echo(
        f"{written.folds} folds of {len(dataset)} rows by {dataset.target.name}: {first}, ..."
    )
    if len(dataset) < len(table):
        click.echo(f"Rows left out for want of a class: {len(table) - len(dataset)}")
    if table.left_out:
        click.echo(f"Columns left out: {', '.join(table.left_out)}")
