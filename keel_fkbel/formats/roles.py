"""Judging columns by their cells: numeric or nominal, input or not, fit to be the class or not."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import Floats
from keel_fkbel.formats.cells import plain_number
from keel_fkbel.formats.contents import Contents, not_a_number
from keel_fkbel.formats.limits import MAX_CLASSES
from keel_fkbel.formats.table import Column, Table, shown

FEW = 5  # so few distinct values never mark an identifier
_IDENTIFIER = re.compile(
    r"(?i:(.*[\W_])?(id|no|nr|number|key)\.?|id[\W_].*|index|idx|row(names?)?|serial|#)"
    r"|.*[a-z](Id|ID|No|Number|Key)"
)
_NOTES = re.compile(r"(remark|note|comment|description)s?", re.I)
_TOTAL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.I)
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d{4}|\d\d)"
    rf"|(\d\d?[- ]{_MONTH}[- ]|{_MONTH} \d\d?, )(\d{{4}}|\d\d))([T ]\d.*)?"
)
_MEASUREMENT = re.compile(r"[-+]?[0-9]+(?:[.,][0-9]+)?\s([^\s\d]{1,8})")
_NUMERIC_START = re.compile(r"\W*[0-9]")
_MISWRITTEN = re.compile(r"[-+]?([0-9]*[.,][0-9]+|inf(inity)?|[0-9.]+e\+?[0-9]+)", re.I)


def is_whole(cells: Floats) -> bool:
    return not any((part != np.rint(part))[part == part].any() for part in (cells[:50], cells))


def refuse_stray_words(table: Table, column: int, contents: Contents) -> None:
    """Stop if an undeclared column of words is really one of numbers, with a few slips.

    Categories such as 2, 4 and more have few numbers, and words that come often.
    """
    words = contents.words[column]
    if len(words.cells) > 200 and sum(map(bool, map(_NUMERIC_START.match, words.cells[:200]))) < 50:
        return
    numbers = np.array([np.inf if n is None else n for n in map(table.dialect.number, words.cells)])
    counts, is_word = np.bincount(words.codes), np.isinf(numbers)
    distinct = np.unique(numbers[np.isfinite(numbers)])
    word_count, number_count = int(counts[is_word].sum()), int(counts[np.isfinite(numbers)].sum())
    strays = [table.dialect.word(words.cells[at]) for at in np.flatnonzero(is_word)]
    if strays and (
        all(map(_MISWRITTEN.fullmatch, strays))
        or (number_count > word_count and not is_whole(distinct))
        or word_count <= max(number_count / 20, min(number_count, 1))
        or len(distinct) > FEW >= len(strays)
        or _are_measurements(strays)
    ):
        row = is_word[words.codes].argmax()
        advice = "; correct it, or name the column with --nominal or --ignore"
        raise not_a_number(
            table, column, words.cells[words.codes[row]], contents.lines[row], advice
        )


def _are_measurements(texts: Sequence[str]) -> bool:
    """Numbers with one unit, such as 72 kg, and too many to be categories."""
    units = {match and match[1] for match in map(_MEASUREMENT.fullmatch, texts[:200])}
    return len(texts) > 2 * FEW and len(units) == 1 and None not in units


def refuse_totals(table: Table, contents: Contents) -> None:
    """Stop if the last row sums up the others."""
    if (first := contents.words.get(0)) and table.columns[0].kind in ("unknown", "index"):
        text = table.dialect.word(first.cells[first.codes[-1]])
        if _TOTAL.fullmatch(text) and np.count_nonzero(first.codes == first.codes[-1]) == 1:
            raise table.error(
                f"{shown(text)} starts a row of totals; delete it", contents.lines[-1]
            )


def is_numeric_identifier(column: Column, cells: Floats, first_of_several: bool) -> bool:
    """Whether whole numbers name the rows: by the column's name, or by counting them."""
    if column.kind == "index":
        return True
    if _IDENTIFIER.fullmatch(column.name) and is_whole(cells):
        known = np.sort(cells[~np.isnan(cells)])
        return _all_differ(int(np.count_nonzero(np.diff(known))) + 1, len(known))
    return bool(
        first_of_several
        and column.role != "input"
        and len(column.name) > 2  # x = 1, 2, 3 ... is a variable
        and len(cells) >= 20
        and cells[0] in (0, 1)
        and (cells == np.arange(len(cells)) + cells[0]).all()
    )


def is_mere_text(column: Column, texts: Sequence[str], counts: NDArray[np.intp]) -> bool:
    """Whether these distinct cells (empty if missing) are identifiers, free text or dates."""
    if column.kind in ("string", "date", "index"):
        return True
    present = int(counts[np.array(texts, object) != ""].sum())
    distinct = len(texts) - texts.count("")
    sample = [text for text in texts[:200] if text]
    if column.kind == "unknown" and sample:
        words = np.mean([len(text.split()) for text in sample])
        prose = words >= 10 or (words >= 3 and 2 * distinct > present)
        if (prose and distinct > FEW) or all(map(_DATE.fullmatch, sample)):
            return True
    return _all_differ(distinct, present)


def _all_differ(distinct: int, present: int) -> bool:
    return distinct > FEW and distinct >= 0.9 * present


def why_not_class(column: Column, values: Sequence[str], rows: int, chosen: bool) -> str | None:
    """`chosen` is for a column that the user named, which gets the benefit of the doubt."""
    if column.kind in ("real", "integer"):
        return "is numeric (regression is not supported)"
    if column.kind != "nominal":
        numbers = [plain_number(value.replace(",", ".")) for value in values[:MAX_CLASSES]]
        numeric = bool(values) and None not in numbers
        many = len(values) > min(max(rows / 2, 3), 100 if chosen else 30)
        if numeric and (many or not is_whole(np.array(numbers))):
            return "is numeric (regression is not supported)"
        if not chosen and len(values) > max(rows / 2, FEW):
            return "has a different value in most rows"
        if not chosen and values and all(map(_DATE.fullmatch, values)):
            return "holds dates"
        if not chosen and _NOTES.fullmatch(column.name) and not numeric:
            return "holds notes"
    return None if values else "holds no class"


def class_candidates(table: Table, contents: Contents, refused: int) -> str:
    """Advice that names the columns that could be the class, those with fewest values first."""
    sizes = {}
    for at, column in enumerate(table.columns):
        if at == refused or column.kind not in ("nominal", "unknown"):
            continue
        if at in contents.words:
            sizes[column.name] = len(contents.words[at].cells)
        elif at in contents.numbers and is_whole(cells := contents.numbers[at]):
            sizes[column.name] = len(np.unique(cells[~np.isnan(cells)]))
    most = min(max(len(contents.lines) / 2, 3), 30)
    names = sorted((name for name in sizes if 2 <= sizes[name] <= most), key=sizes.__getitem__)
    if not names:
        return "no other column could be one"
    listed = ", ".join(map(shown, names[:10])) + ", ..." * (len(names) > 10)
    return f"name the class with --target (Target in a config): {listed}"
