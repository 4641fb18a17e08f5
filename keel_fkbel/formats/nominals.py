"""Columns of words turned into nominal values."""

from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

from keel_fkbel.dataset import Floats
from keel_fkbel.formats.cells import plain_number
from keel_fkbel.formats.contents import Words
from keel_fkbel.formats.dat import underscored
from keel_fkbel.formats.table import Table


def texts_of(table: Table, words: Words) -> list[str]:
    """What each distinct cell says; nothing if it is missing."""
    word, missing = table.dialect.word, table.dialect.missing
    return [
        "" if cell.lower() in missing else cell if cell.isalnum() else word(cell)
        for cell in words.cells
    ]


def found_values(table: Table, words: Words) -> tuple[str, ...]:
    """The values of an undeclared column, in order. 1 and 1.0 are one value."""
    texts = sorted(set(texts_of(table, words)) - {""}, key=lambda text: (len(text), text))
    numbers: dict[float, str] = {}
    for text in texts:
        if (number := plain_number(text)) is None or len(text) > 15:
            return tuple(sorted(texts))
        numbers.setdefault(number, text)
    if any(text.startswith("0") and text[1:2].isdigit() for text in texts):
        return tuple(sorted(texts))  # codes such as 007
    if any(number % 1 for number in numbers):  # versions such as 3.1 and 3.10
        return tuple(sorted(texts, key=float))
    return tuple(numbers[number] for number in sorted(numbers))


def match_values(
    table: Table, column: int, words: Words, values: Sequence[str]
) -> tuple[Floats, dict[int, str]]:
    """For each distinct cell, its index in `values` or NaN; and the texts that are not there.

    A value is matched as written or else, if that leaves no doubt, apart from case, underscores
    and the spelling of a number.
    """
    exact = {value: index for index, value in enumerate(values)}
    declared = set(table.columns[column].values)
    loose: dict[str | float, int] | None = None
    indices, unknown = np.full(len(words.cells), np.nan), {}
    for at, cell in enumerate(words.cells):
        text, missing = table.dialect.word(cell), cell.lower() in table.dialect.missing
        if missing and text.isalpha() and text in exact:
            missing = f'"{text}"' in words.cells  # NA is Namibia, unless Namibia is quoted
        if text in exact and not missing:
            indices[at] = exact[text]
        elif text and not missing:
            loose = _unambiguous(values) if loose is None else loose
            index = loose.get(_loosely(text))
            if index is None or {text, values[index]} <= declared:
                unknown[at] = text
            else:
                indices[at] = index
    return indices, unknown


def spelt_alike(values: Sequence[str]) -> tuple[str, ...]:
    """The first two values that may be one typed in two ways, if there are any."""
    firsts: dict[str, str] = {}
    for value in values:
        first = firsts.setdefault(normalize("NFKC", value).casefold().strip(". "), value)
        if first != value:
            return first, value
    return ()


def _unambiguous(values: Sequence[str]) -> dict[str | float, int]:
    alike: dict[str | float, list[int]] = {}
    for index, value in enumerate(values):
        alike.setdefault(_loosely(value), []).append(index)
    return {key: indices[0] for key, indices in alike.items() if len(indices) == 1}


def _loosely(text: str) -> str | float:
    number = plain_number(text) if len(text) <= 15 else None  # longer ones would be rounded
    return underscored(normalize("NFC", text).strip()).casefold() if number is None else number
