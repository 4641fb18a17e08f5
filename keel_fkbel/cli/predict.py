"""`keel-fkbel predict`"""

import sys
from pathlib import Path

import click
import numpy as np

from keel_fkbel.cli.options import FILE, encoding_option
from keel_fkbel.dataset import NO_CLASS, Attribute
from keel_fkbel.formats.csv import csv_text
from keel_fkbel.formats.data import read_like
from keel_fkbel.formats.files import refuse_overwriting, write_files
from keel_fkbel.formats.model_json import load_model
from keel_fkbel.formats.rows import Filled


@click.command()
@click.argument("model_path", metavar="MODEL", type=FILE)
@click.argument("data", type=FILE)
@click.option("--out", type=FILE, metavar="FILE", help="Write here, not to standard output.")
@click.option("--probabilities", is_flag=True, help="Add a column for each class.")
@encoding_option
def predict(
    model_path: Path, data: Path, out: Path | None, probabilities: bool, encoding: str
) -> None:
    """Predict the class of each row, as CSV."""
    if out:
        refuse_overwriting([out], [model_path, data])
    model = load_model(model_path)
    dataset = read_like(data, model.inputs, model.target, encoding)
    predictions = model.predict(dataset.values)
    columns: list[Filled] = [(Attribute("prediction", "nominal", model.target.values), predictions)]
    if probabilities:
        headings = (Attribute(f"probability_{label}") for label in model.target.values)
        columns += zip(headings, model.probabilities(dataset.values).T, strict=True)
    if out:
        write_files({out: csv_text(columns)})
    else:
        sys.stdout.buffer.writelines(lines.encode() for lines in csv_text(columns))
        sys.stdout.buffer.flush()
    blank = np.isnan(dataset.values).all(axis=0) & (len(dataset) >= 10)
    if names := [repr(model.inputs[at].name) for at in np.flatnonzero(blank)[:10]]:
        click.echo(f"note: every cell is missing or unknown in {', '.join(names)}", err=True)
    if (accuracy := dataset.accuracy(predictions)) is not None:
        known = np.count_nonzero(dataset.classes != NO_CLASS)
        new = np.count_nonzero(dataset.classes >= len(model.target.values))
        unlearnt = f"; {new} of them of a class that the model does not know" * bool(new)
        click.echo(f"accuracy: {accuracy:.2%} on {known} rows{unlearnt}", err=True)
