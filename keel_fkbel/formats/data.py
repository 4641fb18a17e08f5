"""Tables in and out, whatever their format."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset, Floats, Integers
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.formats import roles
from keel_fkbel.formats.arff import arff_text, open_arff
from keel_fkbel.formats.csv import dataset_csv_text, open_csv
from keel_fkbel.formats.dat import UNLABELED, dat_text, open_dat
from keel_fkbel.formats.files import write_files
from keel_fkbel.formats.limits import MAX_CLASSES
from keel_fkbel.formats.nominals import found_values, match_values, texts_of
from keel_fkbel.formats.table import Contents, Table, load, shown
from keel_fkbel.formats.text_file import TextFile

AnyPath = str | PathLike[str]

_WRITERS: dict[str, Callable[[Dataset], Iterable[str]]] = {
    ".dat": partial(dat_text, left_out=True),
    ".arff": arff_text,
    ".csv": dataset_csv_text,
    ".tsv": partial(dataset_csv_text, delimiter="\t"),
}
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".parquet", ".zip", ".gz")
_DECLARATION = re.compile(rb"^[ \t]*@(relation|attribute)\s", re.I | re.M)


@dataclass(frozen=True)
class ColumnChoices:
    target: str | None = None
    ignore: tuple[str, ...] = ()
    nominal: tuple[str, ...] = ()
    encoding: str = "utf-8"


def read_dataset(
    path: AnyPath, choices: ColumnChoices | None = None, drop_ignored: bool = False
) -> Dataset:
    """A table to learn from, with each column's type and role as declared, chosen or evident."""
    choices = choices or ColumnChoices()
    table = _open(Path(path), choices.encoding)
    ignored, forced = table.indices(choices.ignore), table.indices(choices.nominal)
    target = _target_index(table, choices.target, ignored)
    dropped = set(ignored) if drop_ignored else set()
    ignored |= {
        at
        for at, column in enumerate(table.columns)
        if column.role == "neither" and at != target and at not in forced
    }
    numbers, words = [], []
    either: list[int] = []
    for at, column in enumerate(table.columns):
        if at == target or at in ignored or at in forced:
            words.append(at)
        elif column.kind in ("real", "integer"):
            numbers.append(at)
        else:
            (either if column.kind == "unknown" else words).append(at)
    contents = load(table, numbers, words, either)
    if not len(contents.lines):
        raise table.error("there are no rows")
    class_attribute = _class_attribute(table, target, contents, choices, forced, ignored)
    classes, _ = _classes(table, target, contents, class_attribute, strict=True)
    inputs, left_out = [], {}
    for at, column in enumerate(table.columns):
        if at == target or at in dropped:
            continue
        if at not in ignored and (found := _input(table, at, contents, at in forced)):
            inputs.append(found)
        else:
            left_out[column.name] = _texts(table, at, contents)
    if not inputs:
        others = f" ({', '.join(map(shown, list(left_out)[:5]))} left out)" if left_out else ""
        raise table.error(f"there is no column to learn from besides the class{others}")
    attributes, cells = zip(*inputs, strict=True)
    values = np.stack(cells).T
    return Dataset(
        attributes, class_attribute, values, classes, contents.weights, table.name, left_out
    )


def read_like(
    path: AnyPath,
    inputs: Sequence[Attribute],
    target: Attribute,
    encoding: str = "utf-8",
    left_out: bool = False,
) -> Dataset:
    """A table coded like one that was learnt from, its columns and values matched by name.

    An unknown nominal value is missing, and an unknown class is added to the target's values.
    The class column may be absent. With `left_out`, the other columns are kept as text.
    """
    table = _open(Path(path), encoding)
    names = {attribute.name for attribute in (*inputs, target)}
    places = [table.index(attribute.name, names) for attribute in inputs]
    class_place = table.find(target.name, names)
    used = {*places, class_place}
    if len(used) <= len(places):
        raise table.error("one column matches two of the model's; spell the names exactly")
    others = [at for at in range(len(table.columns)) if left_out and at not in used]
    numbers = [at for at, each in zip(places, inputs, strict=True) if not each.is_nominal]
    words = {at for at in used if at is not None}.difference(numbers).union(others)
    contents = load(table, numbers, sorted(words))
    values = np.empty((len(inputs), len(contents.lines)))
    for cells, at, attribute in zip(values, places, inputs, strict=True):
        if attribute.is_nominal:
            indices, _ = match_values(table, at, contents.words[at], attribute.values)
            cells[:] = indices[contents.words[at].codes]
        else:
            cells[:] = contents.numbers[at]
    classes = np.full(len(contents.lines), NO_CLASS, np.int32)
    if class_place is not None:
        classes, target = _classes(table, class_place, contents, target, strict=False)
    texts = {table.columns[at].name: _texts(table, at, contents) for at in others}
    return Dataset(tuple(inputs), target, values.T, classes, contents.weights, table.name, texts)


def write_dataset(dataset: Dataset, path: AnyPath) -> None:
    """Write in the format that the name's ending gives, with the class last."""
    write_files({Path(path): writer_for(Path(path))(dataset)})


def writer_for(path: Path) -> Callable[[Dataset], Iterable[str]]:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"the name must end in one of {', '.join(_WRITERS)}", path)
    return _WRITERS[path.suffix.lower()]


def summary(dataset: Dataset) -> str:
    """One line on what will be learnt from, and what will not."""
    classless = int((dataset.classes == NO_CLASS).sum())
    missing = int(np.isnan(dataset.values).sum())
    class_count = len(np.unique(dataset.classes)) - bool(classless)
    names = list(map(shown, dataset.left_out))
    return (
        _counted(len(dataset), "row")
        + f" ({classless} without a class)" * bool(classless)
        + f", {_counted(len(dataset.inputs), 'input')}"
        + f", {_counted(missing, 'missing cell')}" * bool(missing)
        + f", target {shown(dataset.target.name)} with {_counted(class_count, 'class', 'es')}"
        + f"; left out: {', '.join(names[:20])}" * bool(names)
        + f" and {len(names) - 20} more" * (len(names) > 20)
    )


def _counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count} {noun}{plural * (count != 1)}"


def _open(path: Path, encoding: str) -> Table:
    suffix = path.suffix.lower()
    if suffix in _NOT_TEXT:
        raise InputError(f"{suffix} files are not read; save the table as CSV", path)
    file = TextFile(path, encoding)
    if suffix == ".arff":
        return open_arff(file)
    _, start = next(file.blocks(), (1, b""))
    if suffix == ".dat" or start.startswith(b"% spellings"):
        return open_dat(file)
    return open_arff(file) if _DECLARATION.search(start) else open_csv(file)


def _target_index(table: Table, chosen: str | None, ignored: set[int]) -> int:
    kept = [at for at in range(len(table.columns)) if at not in ignored]
    outputs = [at for at in kept if table.columns[at].role == "output"]
    if chosen is not None:
        if table.index(chosen) in ignored:
            raise table.error(f"{shown(chosen)} cannot be both the target and ignored")
        return table.index(chosen)
    if len(outputs) > 1:
        names = ", ".join(shown(table.columns[at].name) for at in outputs[:10])
        raise table.error(f"there are several outputs; pick one with --target: {names}")
    if not kept:
        raise table.error("every column is ignored")
    return (outputs or kept)[-1]


def _class_attribute(
    table: Table,
    at: int,
    contents: Contents,
    choices: ColumnChoices,
    forced: set[int],
    ignored: set[int],
) -> Attribute:
    column = table.columns[at]
    values = column.values or found_values(table, contents.words[at])
    values = tuple(value for value in values if value.lower() != UNLABELED)
    judged = replace(column, kind="nominal") if at in forced else column
    named = choices.target is not None or column.role == "output"
    place = f"the {'target' if named else 'last column'} {shown(column.name)}"
    if fault := roles.why_not_class(judged, values, len(contents.lines), named):
        advice = roles.class_candidates(table, contents, {at, *ignored})
        if "numeric" in fault and len(values) <= min(30, len(contents.lines) / 2):
            advice += f"; if its numbers are classes, add --nominal {shown(column.name)}"
        raise table.error(f"{place} {fault}, so it cannot be the class; {advice}")
    if len(values) > MAX_CLASSES:
        raise table.error(f"{place} has {len(values):,} classes; the limit is {MAX_CLASSES:,}")
    return Attribute(column.name, "nominal", values)


def _classes(
    table: Table, at: int, contents: Contents, target: Attribute, strict: bool
) -> tuple[Integers, Attribute]:
    """The rows' classes, and the target with any new ones added (refused if `strict`)."""
    words = contents.words[at]
    indices, unknown = match_values(table, at, words, target.values)
    unknown = {cell: text for cell, text in unknown.items() if text.lower() != UNLABELED}
    if strict:
        _refuse_undeclared(table, at, contents, unknown)
    new = {text: index for index, text in enumerate(dict.fromkeys(unknown.values()))}
    if len(new) > MAX_CLASSES:
        raise table.error(f"{shown(target.name)} has more than {MAX_CLASSES:,} classes")
    indices[list(unknown)] = [len(target.values) + new[text] for text in unknown.values()]
    classes = np.nan_to_num(indices, nan=NO_CLASS).astype(np.int32)[words.codes]
    return classes, replace(target, values=(*target.values, *new))


def _input(
    table: Table, at: int, contents: Contents, forced: bool
) -> tuple[Attribute, Floats] | None:
    """A column and its coded cells, unless it is no input."""
    column = table.columns[at]
    if at in contents.numbers:
        cells = contents.numbers[at]
        if roles.is_numeric_identifier(column, cells, at == 0 and len(table.columns) > 3):
            return None
        whole = column.kind == "integer" or (column.kind == "unknown" and roles.is_whole(cells))
        return Attribute(column.name, "integer" if whole else "real", (), column.bounds), cells
    words = contents.words[at]
    if not forced:
        if column.kind == "unknown":
            roles.refuse_stray_words(table, at, contents)
        if roles.is_mere_text(column, texts_of(table, words), np.bincount(words.codes)):
            return None
    values = column.values or found_values(table, words)
    indices, unknown = match_values(table, at, words, values)
    _refuse_undeclared(table, at, contents, unknown)
    return Attribute(column.name, "nominal" if values else "real", values), indices[words.codes]


def _refuse_undeclared(table: Table, at: int, contents: Contents, unknown: dict[int, str]) -> None:
    if unknown:
        column, codes = table.columns[at], contents.words[at].codes
        row = np.isin(codes, list(unknown)).argmax()
        text = unknown[codes[row]]
        cause = f"{shown(text)} is not among the declared values of {shown(column.name)}"
        raise table.error(cause + suggestion(text[:60], column.values[:1000]), contents.lines[row])


def _texts(table: Table, at: int, contents: Contents) -> NDArray[Any]:
    """[rows] a column as it was written, with nothing for a missing cell."""
    words = contents.words.get(at) or load(table, (), [at]).words[at]
    return np.array(texts_of(table, words), object)[words.codes]
