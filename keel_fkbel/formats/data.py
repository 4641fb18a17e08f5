"""Tables in and out, whatever their format."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.arff import arff_text, open_arff
from keel_fkbel.formats.coding import (
    class_attribute,
    coded_classes,
    coded_input,
    left_out_cells,
    target_index,
)
from keel_fkbel.formats.contents import load
from keel_fkbel.formats.csv import dataset_csv_text, open_csv
from keel_fkbel.formats.dat import dat_text, open_dat
from keel_fkbel.formats.files import write_files
from keel_fkbel.formats.nominals import match_values, spelt_alike
from keel_fkbel.formats.roles import refuse_totals
from keel_fkbel.formats.table import Table, counted, shown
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
    path: AnyPath, choices: ColumnChoices | None = None, to_convert: bool = False
) -> Dataset:
    """A table to learn from, with each column's type and role as declared, chosen or evident.

    `to_convert` drops the columns that the user ignores, and keeps other left-out ones verbatim.
    """
    choices = choices or ColumnChoices()
    table = _open(Path(path), choices.encoding)
    ignored, forced = table.indices(choices.ignore), table.indices(choices.nominal)
    target = target_index(table, choices.target, ignored)
    dropped = set(ignored) if to_convert else set()
    ignored |= {
        at
        for at, column in enumerate(table.columns)
        if column.role == "neither" and at != target and at not in forced
    }
    kinds = dict(enumerate(column.kind for column in table.columns))
    words = {
        at for at, kind in kinds.items() if kind not in ("real", "integer", "unknown", "index")
    }
    either = {at for at, kind in kinds.items() if kind in ("unknown", "index")}
    loaded = [at for at in kinds if at != target and at not in dropped]
    contents = load(table, [*loaded, target], words | ignored | forced | {target}, either)
    if not len(contents.lines):
        raise table.error("there are no rows")
    schema = class_attribute(table, target, contents, choices.target is not None, target in forced)
    classes, _ = coded_classes(table, target, contents, schema, strict=True)
    if classes[-1] != NO_CLASS:
        refuse_totals(table, contents)
    inputs, left_out = [], {}
    for at in loaded:
        if at not in ignored and (found := coded_input(table, at, contents, at in forced)):
            inputs.append(found)
        else:
            left_out[table.columns[at].name] = left_out_cells(table, at, contents, to_convert)
    if not inputs:
        others = f" ({', '.join(map(shown, list(left_out)[:5]))} left out)" if left_out else ""
        raise table.error(f"there is no column to learn from besides the class{others}")
    attributes, cells = zip(*inputs, strict=True)
    values = contents.stacked(cells)
    return Dataset(attributes, schema, values, classes, contents.weights, table.name, left_out)


def read_like(
    path: AnyPath,
    inputs: Sequence[Attribute],
    target: Attribute,
    encoding: str = "utf-8",
    left_out: bool = False,
    extend: bool = False,
) -> Dataset:
    """A table coded like one that was learnt from, its columns and values matched by name.

    An unknown nominal value is missing, and an unknown class is added to the target's values.
    The class column may be absent. With `left_out`, the other columns are kept as text.
    With `extend`, an unknown nominal value is added to its input's values.
    """
    table = _open(Path(path), encoding)
    names = {attribute.name for attribute in (*inputs, target)}
    places = [table.index(attribute.name, names) for attribute in inputs]
    class_place = table.find(target.name, names)
    used = {*places, class_place}
    if len(used) <= len(places):
        raise table.error("one column matches two of the model's; spell the names exactly")
    others = [at for at in range(len(table.columns)) if left_out and at not in used]
    nominal = {at for at, each in zip(places, inputs, strict=True) if each.is_nominal}
    rest = others if class_place is None else [*others, class_place]
    contents = load(table, [*places, *rest], nominal.union(rest))
    columns, inputs = [], list(inputs)
    for position, (at, attribute) in enumerate(zip(places, inputs, strict=True)):
        if attribute.is_nominal:
            indices, unknown = match_values(table, at, contents.words[at], attribute.values)
            if extend and unknown:
                known = (*attribute.values, *dict.fromkeys(unknown.values()))
                inputs[position] = replace(attribute, values=known)
                indices, _ = match_values(table, at, contents.words[at], known)
            columns.append(contents.coded(at, indices))
        else:
            columns.append(contents.numbers[at])
    values = contents.stacked(columns)
    classes = np.full(len(contents.lines), NO_CLASS, np.int32)
    if class_place is not None:
        classes, target = coded_classes(table, class_place, contents, target, strict=False)
    texts = {table.columns[at].name: left_out_cells(table, at, contents, True) for at in others}
    return Dataset(tuple(inputs), target, values, classes, contents.weights, table.name, texts)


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
    alike = spelt_alike(dataset.target.values)
    return (
        counted(len(dataset), "row")
        + f" ({classless} without a class)" * bool(classless)
        + f", {counted(len(dataset.inputs), 'input')}"
        + f", {counted(missing, 'missing cell')}" * bool(missing)
        + f", target {shown(dataset.target.name)} with {counted(class_count, 'class', 'es')}"
        + f" ({' and '.join(map(shown, alike))} are spelt alike but count apart)" * bool(alike)
        + f"; left out: {', '.join(names[:20])}" * bool(names)
        + f" and {len(names) - 20} more" * (len(names) > 20)
    )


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
