"""Blocks of text cut into cells, and cells read as numbers or words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite, nan

import numpy as np

from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.formats import scanning

MISSING_MARKS = frozenset(("", "?", "<null>", "na", "n/a", "nan", "null", "<na>", "#n/a"))
"""In lower case."""
_NO_NUMBER = MISSING_MARKS | {"none", "-", "."}
"""Where numbers are expected, these too can only mean that there is none."""
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")
_SWAP_MARKS = str.maketrans(",.", ".,")
_SPACING = re.compile(r"(?<=[0-9])[ '\u00a0\u202f](?=[0-9]{3}(?![0-9]))")
_CURRENCY = re.compile(r"^(-?)[$€£¥]\s?|\s?[$€£¥]$")


def plain_number(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text) and isfinite(float(text)) else None


@dataclass(frozen=True)
class Dialect:
    word: Callable[[str], str]
    """The text that a cell stands for."""
    missing: frozenset[str]
    """The unquoted cells, in lower case, that mean a missing nominal value."""
    delimiter: str = ","
    csv: bool = False
    point: str = "."
    grouping: bool = False
    """Whether `point` is so certain that the other mark can be taken to group thousands."""

    def number(self, cell: str) -> float | None:
        """The value of a cell as spreadsheets show numbers; NaN if missing, None for a word."""
        text = self.word(cell).strip()
        if text.lower() in _NO_NUMBER:
            return nan
        text = _CURRENCY.sub(r"\1", _SPACING.sub("", text.replace("\u2212", "-")))
        if self.point == ",":
            text = text.translate(_SWAP_MARKS)
        percent = "e-2" * text.endswith("%")
        text = text.removesuffix("%").rstrip()
        if _GROUPED.fullmatch(text) and (self.grouping or "." in text):
            text = text.replace(",", "")
        return plain_number(text + percent)


class Block:
    """Lines cut into rows of cells."""

    def __init__(self, text: bytes, first_line: int, dialect: Dialect, compiled: bool) -> None:
        self.text, self.bytes = text, np.frombuffer(text, np.uint8)
        self.starts, self.ends = np.empty((2, len(text)), np.int32)
        rows = np.empty((len(text) // 2 + 1, 4), np.int32)
        layout = ord(dialect.delimiter), dialect.csv, self.starts, self.ends, rows
        count, stop, lines = scanning.run(scanning.split_rows, compiled, self.bytes, *layout)
        self.first_cells, self.widths, self.filled = rows[:count, :3].T
        self.lines = rows[:count, 3] + first_line
        self.rest, self.rest_line = text[stop:], first_line + lines
        """From a row on whose quote does not close in this block."""

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> list[str]:
        cells = slice(self.first_cells[index], self.first_cells[index] + self.widths[index])
        spans = zip(self.starts[cells].tolist(), self.ends[cells].tolist(), strict=True)
        return [self.text[start:end].decode() for start, end in spans]

    def ragged(self, width: int) -> Integers:
        """The rows that lack cells, or have filled ones beyond `width`."""
        return np.flatnonzero((self.widths < width) | (self.filled > width)).astype(np.int32)

    def spans(self, columns: Integers) -> tuple[Integers, Integers]:
        """Where the cells of these columns start and end, row by row."""
        cells = (self.first_cells[:, None] + columns).ravel()
        return self.starts.take(cells), self.ends.take(cells)


class Vocabulary:
    """The distinct cells met, numbered in the order of their first appearance."""

    def __init__(self, compiled: bool) -> None:
        self._compiled = compiled
        self._slots = np.zeros(1, np.int32)
        self._pool = np.zeros(0, np.uint8)
        self._offsets = np.zeros(1, np.int64)
        self._count = 0

    def codes(self, text: scanning.Bytes, starts: Integers, ends: Integers) -> Integers:
        if not len(starts):
            return starts
        words, size = self._count + len(starts), int(self._offsets[self._count]) + len(text)
        if size > len(self._pool) or 2 * words > len(self._slots):
            self._grow(words, size)
        codes = np.empty(len(starts), np.int32)
        table = self._slots, self._pool, self._offsets, self._count
        self._count = scanning.run(
            scanning.look_up_words, self._compiled, text, starts, ends, *table, codes
        )
        return codes

    def cells(self) -> list[str]:
        stretch = self._pool[: self._offsets[self._count]]
        return stretch.tobytes().decode().split("\0")[:-1]

    def _grow(self, words: int, size: int) -> None:
        offsets = self._offsets[: self._count + 1]
        known = np.frombuffer(self._pool[: offsets[-1]].tobytes(), np.uint8)
        self._slots = np.zeros(4 << words.bit_length(), np.int32)
        self._pool = np.zeros(2 * size, np.uint8)
        self._offsets, self._count = np.zeros(len(self._slots), np.int64), 0
        self.codes(known, offsets[:-1].astype(np.int32), offsets[1:].astype(np.int32) - 1)


def read_numbers(block: Block, columns: Integers, dialect: Dialect, compiled: bool) -> Floats:
    """[rows, columns] NaN where a cell is missing, infinity where it is a word.

    Plain numbers are read in bulk, and each other distinct cell once, by `Dialect.number`.
    """
    starts, ends = block.spans(columns)
    numbers = np.empty(len(starts))
    notation = ord(dialect.point), scanning.powers_of_ten()
    scanning.run(scanning.parse_numbers, compiled, block.bytes, starts, ends, *notation, numbers)
    others, vocabulary = np.flatnonzero(np.isnan(numbers) & (starts < ends)), Vocabulary(compiled)
    codes = vocabulary.codes(block.bytes, starts[others], ends[others])
    meanings = map(dialect.number, vocabulary.cells())
    numbers[others] = np.array([np.inf if each is None else each for each in meanings])[codes]
    return numbers.reshape(len(block), len(columns))
