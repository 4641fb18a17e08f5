"""Loaded columns turned into a dataset's target, inputs and left-out text."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import NO_CLASS, Attribute, Floats, Integers
from keel_fkbel.errors import suggestion
from keel_fkbel.formats import roles
from keel_fkbel.formats.contents import Contents, load
from keel_fkbel.formats.dat import UNLABELED
from keel_fkbel.formats.limits import MAX_CLASSES
from keel_fkbel.formats.nominals import found_values, match_values, texts_of
from keel_fkbel.formats.table import Table, shown


def target_index(table: Table, chosen: str | None, ignored: Collection[int]) -> int:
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


def class_attribute(
    table: Table, at: int, contents: Contents, chosen: bool, forced: bool
) -> Attribute:
    """`chosen` if the user named it as the target, `forced` if as nominal."""
    column = table.columns[at]
    values = column.values or found_values(table, contents.words[at])
    values = tuple(value for value in values if value.lower() != UNLABELED)
    judged = replace(column, kind="nominal") if forced else column
    named = chosen or column.role == "output"
    place = f"the {'target' if named else 'last column'} {shown(column.name)}"
    if fault := roles.why_not_class(judged, values, len(contents.lines), named):
        advice = roles.class_candidates(table, contents, at)
        if "numeric" in fault and len(values) <= min(30, len(contents.lines) / 2):
            advice += f"; if its numbers are classes, add --nominal {shown(column.name)}"
        raise table.error(f"{place} {fault}, so it cannot be the class; {advice}")
    if len(values) > MAX_CLASSES:
        raise table.error(f"{place} has {len(values):,} classes; the limit is {MAX_CLASSES:,}")
    return Attribute(column.name, "nominal", values)


def coded_classes(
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


def coded_input(
    table: Table, at: int, contents: Contents, forced: bool
) -> tuple[Attribute, Floats] | None:
    """A column and its coded cells, unless it is no input. `forced` makes it nominal."""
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
    return Attribute(column.name, "nominal" if values else "real", values), contents.coded(
        at, indices
    )


def _refuse_undeclared(table: Table, at: int, contents: Contents, unknown: dict[int, str]) -> None:
    if unknown:
        column, codes = table.columns[at], contents.words[at].codes
        row = np.isin(codes, list(unknown)).argmax()
        text = unknown[codes[row]]
        cause = f"{shown(text)} is not among the declared values of {shown(column.name)}"
        raise table.error(cause + suggestion(text[:60], column.values[:1000]), contents.lines[row])


def left_out_cells(table: Table, at: int, contents: Contents, verbatim: bool) -> NDArray[Any]:
    """[rows] a column as it was written, with nothing for a missing cell.

    Unless `verbatim`, a large file's plain row numbers stay numbers, to save reading it again.
    """
    cells = contents.numbers.get(at)
    if cells is not None and len(cells) > 10_000 and not verbatim and np.abs(cells).max() < 2**53:
        numbers, (start, _) = cells.astype(np.int64), next(table.blocks())
        written = [start.row(row)[at].strip('"') for row in range(min(len(start), 200))]
        if written == list(map(str, numbers[: len(written)])):
            return numbers
    words = contents.words.get(at) or load(table, [at], [at]).words[at]
    return np.array(texts_of(table, words), object)[words.codes]
