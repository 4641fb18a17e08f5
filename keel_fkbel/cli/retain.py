"""`keel-fkbel retain`"""

from dataclasses import replace
from pathlib import Path

import click

from keel_fkbel.cli.options import FILE, encoding_option
from keel_fkbel.cli.retrieve import load_case_base
from keel_fkbel.errors import InputError
lazy from keel_fkbel.dataset import Dataset
lazy from keel_fkbel.formats.data import read_like
lazy from keel_fkbel.formats.files import refuse_overwriting
lazy from keel_fkbel.formats.model_json import save_model
lazy from keel_fkbel.formats.table import counted
lazy from keel_fkbel.parameters import plain


@click.command()
@click.argument("model_path", metavar="MODEL", type=FILE)
@click.argument("data", type=FILE)
@click.option("--out", type=FILE, metavar="FILE", help="Save here and leave MODEL as it is.")
@encoding_option
def retain(model_path: Path, data: Path, out: Path | None, encoding: str) -> None:
    """Add solved cases to MODEL, without learning again."""
    out = out or model_path
    refuse_overwriting([out], [data])
    base = load_case_base(model_path)
    solved = _read_solved(data, base.cases, encoding)
    try:
        grown = base.retain(solved)
    except InputError as error:
        raise InputError(error.cause, data) from None
    save_model(grown, out)
    added = counted(len(grown.cases) - len(base.cases), "case")
    click.echo(f"retained {added}; {out} now holds {len(grown.cases)}")
    for label in grown.target.values[len(base.target.values) :]:
        click.echo(f"new class: {label}")


def _read_solved(path: Path, cases: Dataset, encoding: str) -> Dataset:
    """Coded like the cases, but a nominal value that they lack is added, not taken for missing."""
    solved = read_like(path, cases.inputs, cases.target, encoding, left_out=True, extend=True)
    spellings = {plain(name): name for name in cases.left_out if name not in solved.left_out}
    left_out = {
        name if name in cases.left_out else spellings.pop(plain(name), name): cells
        for name, cells in solved.left_out.items()
    }
    return replace(solved, left_out=left_out)
