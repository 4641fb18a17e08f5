"""A table's cells, loaded column by column as numbers or words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.formats.cells import Vocabulary, read_numbers
from keel_fkbel.formats.table import Table, shown


@dataclass(frozen=True)
class Words:
    """A column read as text."""

    cells: list[str]
    """The distinct ones as written, in the order of their first appearance in the file."""
    codes: Integers


@dataclass(frozen=True)
class Contents:
    """Columns by their index in the file."""

    lines: Integers
    weights: Floats | None
    numbers: dict[int, Floats]
    words: dict[int, Words]
    columns: dict[int, int]
    """Each one's place in `memory`."""
    memory: Floats
    """[loaded columns, rows or more] holds `numbers`, and has room for the others."""

    def coded(self, column: int, meanings: Floats) -> Floats:
        """[rows] a column of words, from a number for each of its distinct cells."""
        room = self.memory[self.columns[column], : len(self.lines)]
        return meanings.take(self.words[column].codes, out=room, mode="clip")

    def stacked(self, columns: Sequence[Floats]) -> Floats:
        """[rows, columns] from columns in the order of loading. It uses up `numbers`."""
        shape = len(columns), len(self.lines)
        values = self.memory.reshape(-1)[: shape[0] * shape[1]].reshape(shape)
        for place, cells in zip(values, columns, strict=True):
            place[:] = cells  # free where they already are
        self.numbers.clear()
        return values.T


def load(
    table: Table, columns: Sequence[int], as_words: Collection[int], either: Collection[int] = ()
) -> Contents:
    """Read columns as numbers, but some `as_words`, and `either` so if they hold any word."""
    capacity, rows = table.most_rows, 0
    places = [place for place, column in enumerate(columns) if column not in as_words]
    numeric = np.array(columns, np.int32)[places]
    textual = np.array([column for column in columns if column in as_words], np.int32)
    memory, lines = np.empty((len(columns), capacity)), np.empty(capacity, np.int32)
    codes, vocabulary = (
        np.empty((len(textual), capacity), np.int32),
        Vocabulary(table.file.compiled),
    )
    weights: dict[int, float] = {}
    wordy: set[int] = set()
    for block, block_weights in table.blocks():
        stretch = slice(rows, rows + len(block))
        read = read_numbers(block, numeric, table.dialect, table.file.compiled)
        if (is_word := np.isinf(read)).any():
            wordy.update(numeric[is_word.any(axis=0)].tolist())
            for column in sorted(wordy.difference(either)):
                row = int(is_word[:, numeric == column].argmax())
                raise not_a_number(table, column, block.row(row)[column], block.lines[row])
            if not rows:  # starting again now saves a second pass
                break
        memory[places, stretch], lines[stretch] = read.T, block.lines
        found = vocabulary.codes(block.bytes, *block.spans(textual))
        codes[:, stretch] = found.reshape(len(block), len(textual)).T
        weights.update(block_weights)
        rows += len(block)
    if wordy:
        del memory, codes
        return load(table, columns, wordy.union(as_words), either)
    lines, cells = lines[:rows], vocabulary.cells()
    return Contents(
        lines,
        np.array([weights.get(line, 1.0) for line in lines.tolist()]) if weights else None,
        {columns[place]: memory[place, :rows] for place in places},
        {
            at: _own_words(own[:rows], cells)
            for at, own in zip(textual.tolist(), codes, strict=True)
        },
        {column: place for place, column in enumerate(columns)},
        memory,
    )


def _own_words(codes: Integers, cells: list[str]) -> Words:
    """One column's part of a vocabulary that all share."""
    if len(cells) > 8 * len(codes):
        used = np.unique(codes).astype(np.intp)
        codes[:] = np.searchsorted(used, codes)
    else:
        present = np.bincount(codes, minlength=len(cells)) > 0
        used, codes[:] = np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[codes]
    return Words([cells[code] for code in used.tolist()], codes)


def not_a_number(table: Table, column: int, cell: str, line: int, advice: str = "") -> InputError:
    text, name = table.dialect.word(cell), table.columns[column].name
    fault = "is not a number"
    if table.dialect.number(text.replace(",", "")) is not None or (
        table.dialect.number(text.replace(".", "")) is not None
    ):
        fault = "is ambiguous: use one decimal mark throughout and no thousands separator"
    return table.error(f"{shown(text)} in column {shown(name)} {fault}{advice}", line)
