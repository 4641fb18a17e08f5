"""`keel-fkbel retrieve`"""

import json
from dataclasses import asdict
from pathlib import Path
from textwrap import indent

import click

from keel_fkbel.cli.explain import row_index
from keel_fkbel.cli.options import FILE, ROW, encoding_option
from keel_fkbel.errors import InputError
lazy from keel_fkbel.analysis.retrieval import matches
lazy from keel_fkbel.formats.data import read_like
lazy from keel_fkbel.formats.model_json import load_model
lazy from keel_fkbel.fuzzy.case_base import CaseBase


def load_case_base(path: Path) -> CaseBase:
    model = load_model(path)
    if not isinstance(model, CaseBase):
        raise InputError("this model holds no cases; learn one with fit --method cases", path)
    return model


@click.command()
@click.argument("model_path", metavar="MODEL", type=FILE)
@click.argument("data", type=FILE)
@click.option("-k", "count", type=ROW, default=3, metavar="N", help="Cases a row.  [default: 3]")
@click.option(
    "--row", "rows", type=ROW, multiple=True, metavar="N", help="Only this row, from 1. Repeatable."
)
@click.option("--json", "as_json", is_flag=True, help="One line of JSON a row, in full precision.")
@encoding_option
def retrieve(
    model_path: Path, data: Path, count: int, rows: list[int], as_json: bool, encoding: str
) -> None:
    """Show the past cases that are most like each row, and why."""
    print_matches(load_case_base(model_path), data, count, rows, as_json, encoding)


def print_matches(
    base: CaseBase, data: Path, count: int, rows: list[int], as_json: bool, encoding: str
) -> None:
    problems = read_like(data, base.inputs, base.target, encoding)
    indices = [row_index(row, problems, data) for row in rows] or list(range(len(problems)))
    values = problems.values[indices]
    answers = zip(indices, base.probabilities(values), matches(base, values, count), strict=True)
    for index, shares, found in answers:
        prediction, share = base.target.values[shares.argmax()], float(shares.max())
        if as_json:
            answer = {"row": index + 1, "prediction": prediction, "probability": share}
            text = json.dumps(answer | {"cases": [asdict(match) for match in found]})
        else:
            heading = f"Row {index + 1}: {prediction} ({share:.0%} of the vote)\n"
            text = heading + "".join(indent(f"{match}\n", "  ") for match in found)
        click.echo(text.encode())
