"""KEEL's result files (.tra and .tst): a header, then a true and a predicted label a row."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.formats.lines import read_lines

_NO_LABEL = ("?", "unclassified")
_UNCARRIED = re.compile(r"[\s\x00-\x1f,{}@]+")
_ROWS_AT_ONCE = 65536


@dataclass(frozen=True, eq=False)
class Results:
    labels: tuple[str, ...]
    classes: Integers
    """[rows] indices into `labels`, or NO_CLASS where the truth is unknown."""
    predictions: Integers
    """[rows] likewise; NO_CLASS where the method gave no answer."""


def carried_labels(labels: Sequence[str]) -> list[str]:
    """Labels that KEEL's statistics tell apart: single words that differ in more than case.

    Those that are so already stay as they are.
    """
    taken = set(_NO_LABEL)
    words = [_word(label) for label in labels]
    for index in sorted(range(len(labels)), key=lambda index: words[index] != labels[index]):
        stem, copy = words[index], 1
        while _caseless(words[index]) in taken:
            copy += 1
            words[index] = f"{stem}_{copy}"
        taken.add(_caseless(words[index]))
    return words


def _word(name: str) -> str:
    return _UNCARRIED.sub("_", name) or "_"


def _caseless(word: str) -> str:
    return word.upper().lower()  # both ways, as Java's equalsIgnoreCase goes


def results_text(dataset: Dataset, predictions: Integers) -> Iterator[str]:
    """A result file. NO_CLASS, as a class or a prediction, is written `?`."""
    labels = carried_labels(dataset.target.values)
    yield f"@relation {_word(dataset.name)}\n"
    for attribute in dataset.inputs:
        yield f"@attribute {_word(attribute.name)} {_domain(attribute)}\n"
    # KEEL takes the labels from the last attribute, whatever @outputs says.
    yield f"@attribute {_word(dataset.target.name)} {{{', '.join(labels)}}}\n"
    yield f"@inputs {', '.join(_word(attribute.name) for attribute in dataset.inputs)}\n"
    yield f"@outputs {_word(dataset.target.name)}\n@data\n"
    truths = np.array([f"{label} " for label in (*labels, "?")], object)
    answers = np.array([f"{label}\n" for label in (*labels, "?")], object)
    for first in range(0, len(dataset), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        yield "".join(truths[dataset.classes[rows]] + answers[predictions[rows]])


def _domain(attribute: Attribute) -> str:
    if attribute.is_nominal:
        return "{" + ", ".join(map(_word, attribute.values)) + "}"
    if attribute.bounds is None:
        return attribute.kind
    low, high = attribute.bounds
    return f"{attribute.kind} [{low:.15g}, {high:.15g}]"


def read_results(path: str | PathLike[str]) -> Results:
    """The result file of any KEEL classifier. As in KEEL, the case of a label is ignored."""
    lines = read_lines(path)
    start = next((i for i, line in enumerate(lines) if line.lstrip()[:1] not in "@%"), None)
    if start is None:
        raise InputError("this result file has no rows", path)
    attributes = [line for line in lines[:start] if line.lstrip().lower().startswith("@attribute")]
    declared = re.search(r"\{(.*)\}", attributes[-1] if attributes else "")
    if declared is None:
        raise InputError("the last @attribute line must list the classes", path)
    labels = tuple(label.strip() for label in declared[1].split(","))
    codes, rows = _codes(labels), list(filter(str.strip, lines[start:]))
    # Few of the lines differ, so each is parsed once.
    places = {line: place for place, line in enumerate(dict.fromkeys(rows))}
    pairs = []
    for line in places:
        pairs.append([codes.get(_caseless(word)) for word in line.split()])
        if len(pairs[-1]) != 2 or None in pairs[-1]:
            cause = f"expected a true and a predicted class of the header, not '{line:.60}'"
            raise InputError(cause, path, lines.index(line) + 1)
    classes, predictions = np.array(pairs, np.int32)[list(map(places.__getitem__, rows))].T
    return Results(labels, classes, predictions)


def _codes(labels: Sequence[str]) -> dict[str, int]:
    """What each word of a row stands for. Some of KEEL's methods write a class's index."""
    codes = {str(index): index for index in range(len(labels))}
    codes.update(dict.fromkeys((*_NO_LABEL, "-1"), NO_CLASS))
    codes.update((_caseless(label), index) for index, label in reversed([*enumerate(labels)]))
    return codes
