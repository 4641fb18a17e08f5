"""`keel-fkbel fit`"""

from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import click
import numpy as np

from keel_fkbel.cli.options import FILE, column_options
from keel_fkbel.dataset import Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.cells import plain_number
from keel_fkbel.formats.data import ColumnChoices, read_dataset, summary
from keel_fkbel.formats.data_base_parser import read_labels
from keel_fkbel.formats.files import refuse_overwriting
from keel_fkbel.formats.knowledge_text import case_base_text, rule_base_text
from keel_fkbel.formats.model_json import save_model
from keel_fkbel.fuzzy.case_base import CaseBase
from keel_fkbel.learners.front import accuracy_front
from keel_fkbel.learners.method import FitContext, Method, Model
from keel_fkbel.learners.registry import METHODS, method_named
from keel_fkbel.learners.validation import cross_validate
from keel_fkbel.parameters import SEED, plain
from keel_fkbel.progress import terminal_progress


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


class _FitCommand(click.Command):
    """Takes every method's parameters, and lists them in its help by method."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        keys = dict.fromkeys(each.key for method in METHODS for each in method.parameters)
        self.params += [click.Option([_flag(key)], hidden=True) for key in keys if key != "labels"]

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for method in METHODS:
            with formatter.section(f"Parameters of --method {method.name}"):
                formatter.write_dl(
                    [
                        (_flag(each.key), f"{each.help} [{each.domain}; default: {each.default}]")
                        for each in method.parameters
                    ]
                )


@click.command(cls=_FitCommand)
@click.argument("data", type=FILE)
@click.option("--model", "model_path", type=FILE, metavar="FILE", help="Save the model as JSON.")
@column_options
@click.option(
    "--method",
    "method_name",
    default=METHODS[0].name,
    show_default=True,
    metavar="NAME",
    help=f"One of {', '.join(method.name for method in METHODS)}.",
)
@click.option("--seed", metavar="N", help=f"{SEED.help}  [default: {SEED.default}]")
@click.option("--cv", type=int, metavar="K", help="Add a K-fold cross-validated accuracy.")
@click.option("--front", is_flag=True, help="Add a table of accuracy against number of rules.")
@click.option(
    "--labels",
    multiple=True,
    metavar="N|FILE",
    help="How many labels a variable has, or a file of your own labels. Repeat it to give both.",
)
def fit(
    data: Path,
    model_path: Path | None,
    target: str | None,
    ignore: tuple[str, ...],
    nominal: tuple[str, ...],
    encoding: str,
    method_name: str,
    cv: int | None,
    front: bool,
    labels: tuple[str, ...],
    **parameters: str | None,
) -> None:
    """Learn rules from a .dat, ARFF or CSV file, and print them."""
    method, fixed_labels = method_named(method_name), None
    for given_labels in labels:
        if plain_number(given_labels) is None:
            fixed_labels = Path(given_labels)
        else:
            parameters["labels"] = given_labels
    given = _given(method, method_name, parameters)
    if model_path:
        refuse_overwriting([model_path], filter(None, (data, fixed_labels)))
    context = FitContext(read_labels(fixed_labels) if fixed_labels else {})
    dataset = read_dataset(data, ColumnChoices(target, ignore, nominal, encoding))
    click.echo(f"{data.name}: {summary(dataset)}")
    reports = []
    if cv is not None:
        with terminal_progress("cross-validation") as progress:
            folds = cross_validate(method, dataset, cv, given, replace(context, progress=progress))
        accuracy = f"{fmean(folds):.2%} ({cv} folds, standard deviation {stdev(folds):.2%})"
        reports.append(f"Cross-validated accuracy: {accuracy}")
    if front:
        with terminal_progress("front") as progress:
            watched = replace(context, progress=progress)
            reports.append(str(accuracy_front(method, dataset, given, watched, cv or 5)))
    with terminal_progress(method.name) as progress:
        model = method.fit(dataset, given, replace(context, progress=progress))
    if model_path:
        save_model(model, model_path)
    click.echo("\n\n".join(["\n" + _rules_text(model, dataset).rstrip(), *reports]))


def _rules_text(model: Model, training: Dataset) -> str:
    if not isinstance(model, CaseBase):
        accuracy = training.accuracy(model.predict(training.values))
        return rule_base_text(model.knowledge_base, accuracy)
    # Each training row would retrieve itself, so their accuracy would say nothing.
    text = rule_base_text(model.knowledge_base) + case_base_text(model)
    if np.bincount(model.cases.classes).max() > 1:
        text += f"@Leave-one-out accuracy: {model.leave_one_out_accuracy():.2%}"
    return text


def _given(method: Method, name: str, parameters: dict[str, str | None]) -> dict[str, object]:
    """The checked options, over the defaults of a KEEL menu entry if that named the method."""
    given: dict[str, object] = {}
    for entry in method.keel_entries:
        given |= entry.defaults if plain(entry.name) == plain(name) else {}
    for key, value in parameters.items():
        if value is not None:
            if key not in (each.key for each in (SEED, *method.parameters)):
                raise InputError(f"the method {method.name} has no {_flag(key)}; see fit --help")
            given[key] = value
    method.settings(given)
    return given
