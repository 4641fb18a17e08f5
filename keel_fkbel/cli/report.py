"""`keel-fkbel report`"""

from pathlib import Path

import click

from keel_fkbel.cli.explain import ROW, row_index
from keel_fkbel.cli.options import FILE, encoding_option
from keel_fkbel.errors import InputError
from keel_fkbel.formats.files import refuse_overwriting, write_files
lazy from keel_fkbel.analysis.comparison import load_study
lazy from keel_fkbel.analysis.model_report import model_report
lazy from keel_fkbel.analysis.study_report import study_report
lazy from keel_fkbel.formats.data import read_like
lazy from keel_fkbel.formats.model_json import load_model
lazy from keel_fkbel.learners.front import accuracy_front
lazy from keel_fkbel.learners.method import FitContext
lazy from keel_fkbel.learners.registry import METHODS, method_named
lazy from keel_fkbel.progress import terminal_progress


@click.command()
@click.argument("source", metavar="MODEL|EXPERIMENT_DIR", type=FILE)
@click.argument("data", type=FILE, required=False)
@click.option("--out", type=FILE, default="report.html", show_default=True, help="The page.")
@click.option("--row", type=ROW, default=1, metavar="N", help="The row to explain, from 1.")
@click.option("--front", is_flag=True, help="Add accuracy against size, from new fits to DATA.")
@encoding_option
@click.option(
    "--control", metavar="METHOD", help="What an experiment's methods are tested against."
)
def report(
    source: Path,
    data: Path | None,
    out: Path,
    row: int,
    front: bool,
    encoding: str,
    control: str | None,
) -> None:
    """Write one HTML page on a model and a table, or on an experiment."""
    refuse_overwriting([out], [source, data or source])
    source.stat()
    if source.is_dir():
        if data or front:
            raise InputError("a report on an experiment takes neither DATA nor --front", source)
        text = _study_page(source, control)
    elif data is None:
        raise InputError("a report on a model also needs a table: report MODEL DATA", source)
    else:
        text = _model_page(source, data, row, front, encoding)
    write_files({out: text})
    click.echo(f"wrote {out}", err=True)


def _study_page(folder: Path, control: str | None) -> str:
    return study_report(load_study(folder, control), folder.resolve().name)


def _model_page(path: Path, data: Path, row: int, with_front: bool, encoding: str) -> str:
    model = load_model(path)
    dataset = read_like(data, model.inputs, model.target, encoding)
    index, front = row_index(row, dataset, data), None
    if with_front:
        method = method_named(model.knowledge_base.origin.method or METHODS[0].name)
        with terminal_progress("front") as progress:
            front = accuracy_front(method, dataset, context=FitContext(progress=progress))
    return model_report(model, dataset, index, front)
