"""`keel-fkbel convert`"""

from pathlib import Path

import click

from keel_fkbel.cli.options import FILE, column_options
from keel_fkbel.formats.data import ColumnChoices, read_dataset, summary, writer_for
from keel_fkbel.formats.files import refuse_overwriting, write_files


@click.command()
@click.argument("source", metavar="IN", type=FILE)
@click.argument("out", type=FILE)
@column_options
def convert(
    source: Path,
    out: Path,
    target: str | None,
    ignore: tuple[str, ...],
    nominal: tuple[str, ...],
    encoding: str,
) -> None:
    """Convert a table to .dat, .arff, .csv or .tsv, as OUT's name ends."""
    text = writer_for(out)
    refuse_overwriting([out], [source])
    choices = ColumnChoices(target, ignore, nominal, encoding)
    dataset = read_dataset(source, choices, to_convert=True)
    write_files({out: text(dataset)})
    click.echo(f"{out.name}: {summary(dataset)}")
