"""One KEEL job: from a config to its result files and knowledge base."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path

from keel_fkbel.dataset import NO_CLASS
from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import Config, config_text, read_config
from keel_fkbel.formats.data import ColumnChoices, read_dataset, read_like, summary
from keel_fkbel.formats.files import Content, refuse_overwriting, write_files
from keel_fkbel.formats.knowledge_text import data_base_text, rule_base_text
from keel_fkbel.formats.results import results_text
from keel_fkbel.learners.method import FitContext, Method
from keel_fkbel.learners.registry import method_of_algorithm
from keel_fkbel.parameters import SEED, Parameter, find_parameter

DATA_CHOICES = (
    Parameter(
        "target", "Target", "", "The class column, if it is not the one that the file names."
    ),
    Parameter("ignore", "Ignore", "", "Columns to leave out, separated by commas."),
    Parameter("nominal", "Nominal", "", "Columns of numbers that are codes, separated by commas."),
    Parameter("encoding", "Encoding", "utf-8", "The text encoding of the data files."),
)
OUTPUT_ENDINGS = (".tra", ".tst", "e0.txt", "e1.txt")


def run_job(
    config_path: str | PathLike[str], base: Path | None = None, context: FitContext | None = None
) -> str:
    """Run a config and return the summary line. Its paths start from `base`."""
    config = read_config(config_path)
    with _blaming(config_path, config.lines["algorithm"]):
        method = method_of_algorithm(config.algorithm)
    given, choices = _read_parameters(config, method, config_path)
    inputs, outputs = _files(config, base or Path(), config_path)

    training = read_dataset(inputs[0], choices)
    tables = {inputs[0]: training}
    for path in inputs[1:]:
        if path not in tables:
            tables[path] = read_like(path, training.inputs, training.target, choices.encoding)
    with _blaming(inputs[0]):
        model = method.fit(training, given, context)

    uncovered = NO_CLASS if method.abstains else None
    contents: list[Content] = []
    accuracies = []
    for path in inputs[-2:]:
        predictions = model.predict(tables[path].values, uncovered)
        # KEEL's reports group results by relation, which for a CSV is each file's own name.
        contents.append(results_text(replace(tables[path], name=training.name), predictions))
        accuracies.append(tables[path].accuracy(predictions))
    kb = model.knowledge_base
    contents += [data_base_text(kb), rule_base_text(kb, *accuracies)]
    write_files(dict(zip(outputs, contents, strict=False)))

    facts = [f"rules {len(kb.rules)}", f"conditions {kb.condition_count}"]
    for name, accuracy in zip(("training", "test"), accuracies, strict=True):
        facts += [] if accuracy is None else [f"{name} accuracy {accuracy:.2%}"]
    return f"{method.name} on {inputs[0].name} ({summary(training)}): {', '.join(facts)}"


def job_config(
    method: Method,
    inputs: Sequence[str | PathLike[str]],
    output_stem: str,
    given: Mapping[str, object] | None = None,
) -> str:
    """A config with every parameter, whose four outputs start with `output_stem`."""
    parameters = (SEED, *method.parameters) if method.seeded else method.parameters
    values = {parameter.name: parameter.default for parameter in parameters}
    for name, value in (given or {}).items():
        parameter = method.parameter(name)
        values[parameter.name] = parameter.parse(value)
    outputs = [output_stem + ending for ending in OUTPUT_ENDINGS]
    return config_text(method.algorithm, inputs, outputs, values)


@contextmanager
def _blaming(path: str | PathLike[str], line: int | None = None) -> Iterator[None]:
    """Give a place to an error that has none."""
    try:
        yield
    except InputError as error:
        if error.path is not None:
            raise
        raise InputError(error.cause, path, line) from None


def _read_parameters(
    config: Config, method: Method, path: str | PathLike[str]
) -> tuple[dict[str, object], ColumnChoices]:
    given: dict[str, object] = {}
    for name, text, line in config.entries:
        with _blaming(path, line):
            parameter = find_parameter(name, (SEED, *method.parameters, *DATA_CHOICES))
            value = text if parameter in DATA_CHOICES else parameter.parse(text)
            if given.setdefault(parameter.key, value) != value:
                raise InputError(f"{parameter.name} is given twice, with different values")
    target, ignore, nominal, encoding = (
        str(given.pop(choice.key, "") or choice.default) for choice in DATA_CHOICES
    )
    with _blaming(path):
        method.settings(given)
    return given, ColumnChoices(
        target.strip('"') or None, _names(ignore), _names(nominal), encoding.strip('"')
    )


def _names(text: str) -> tuple[str, ...]:
    names = next(csv.reader([text], skipinitialspace=True))
    return tuple(name.strip() for name in names if name.strip())


def _files(config: Config, base: Path, path: str | PathLike[str]) -> tuple[list[Path], list[Path]]:
    """Two or three inputs, and two to four outputs that are safe to write."""
    if len(config.inputs) < 2:
        cause = "inputData must name a training and a test file"
        raise InputError(cause, path, config.lines["inputData"])
    if len(config.outputs) < 2:
        cause = "outputData must name a .tra and a .tst file"
        raise InputError(cause, path, config.lines["outputData"])
    inputs = [base / name for name in config.inputs]
    outputs = [base / name for name in config.outputs[: len(OUTPUT_ENDINGS)]]
    refuse_overwriting(outputs, [Path(path), *inputs])
    return inputs[:3], outputs
