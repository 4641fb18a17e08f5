"""`keel-fkbel explain`"""

import json
from dataclasses import asdict
from pathlib import Path

import click

from keel_fkbel.cli.options import FILE, ROW, encoding_option
from keel_fkbel.errors import InputError
lazy from keel_fkbel.analysis.explanation import explanations
lazy from keel_fkbel.cli.retrieve import print_matches
lazy from keel_fkbel.dataset import NO_CLASS, Dataset
lazy from keel_fkbel.formats.data import read_like
lazy from keel_fkbel.formats.model_json import load_model
lazy from keel_fkbel.fuzzy.case_base import CaseBase


def row_index(row: int, dataset: Dataset, path: Path) -> int:
    if row > len(dataset):
        raise InputError(f"there is no row {row}: the table has {len(dataset)}", path)
    return row - 1


@click.command()
@click.argument("model_path", metavar="MODEL", type=FILE)
@click.argument("data", type=FILE)
@click.option(
    "--row",
    "rows",
    type=ROW,
    multiple=True,
    default=[1],
    metavar="N",
    help="The row to explain; the first row of data is 1, the default. May be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="One line of JSON a row, in full precision.")
@encoding_option
def explain(model_path: Path, data: Path, rows: list[int], as_json: bool, encoding: str) -> None:
    """Show which rules give a row its class, and by how much."""
    model = load_model(model_path)
    if isinstance(model, CaseBase):
        return print_matches(model, data, model.neighbours, rows, as_json, encoding)
    dataset = read_like(data, model.inputs, model.target, encoding)
    indices = [row_index(row, dataset, data) for row in rows]
    texts = []
    reasons = explanations(model.knowledge_base, dataset.values[indices])
    for index, why in zip(indices, reasons, strict=True):
        known = dataset.classes[index] != NO_CLASS
        actual = dataset.target.values[dataset.classes[index]] if known else None
        if as_json:
            texts.append(json.dumps({"row": index + 1, "class": actual, **asdict(why)}))
        else:
            texts.append(f"Row {index + 1}" + f", of class {actual}" * int(known) + f"\n{why}")
    click.echo(("\n" if as_json else "\n\n\n").join(texts))
