"""A file's columns and cells, before any column is given a role."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.formats.cells import Block, Dialect, Vocabulary, read_numbers
from keel_fkbel.formats.limits import MAX_CELLS, MAX_COLUMNS, MAX_LINE
from keel_fkbel.formats.text_file import TextFile
from keel_fkbel.parameters import plain

INTERPRETED_BYTES = 100_000  # up to here, interpreting takes less time than starting numba


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["real", "integer", "nominal", "string", "date", "index", "unknown"] = "unknown"
    values: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None
    role: Literal["input", "output", "neither"] | None = None
    """As far as `@inputs` and `@outputs` say."""


@dataclass
class Table:
    """An opened file. A format may refine how its lines are cut into cells."""

    file: TextFile
    name: str
    columns: Sequence[Column]
    dialect: Dialect
    first_line: int

    def __post_init__(self) -> None:
        if len(self.columns) > MAX_COLUMNS:
            raise self.error(f"a table may have {MAX_COLUMNS:,} columns at most")
        self._exact: dict[str, int] = {}
        self._loose: dict[str, list[int]] = {}
        for index, column in enumerate(self.columns):
            if self._exact.setdefault(column.name, index) != index:
                raise self.error(f"two columns are named {shown(column.name)}")
            self._loose.setdefault(plain(column.name), []).append(index)

    @property
    def compiled(self) -> bool:
        return self.file.size > INTERPRETED_BYTES

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.file.path, None if line is None else int(line))

    def find(self, name: str, taken: Collection[str] = ()) -> int | None:
        """The column of this name, else the only one alike in letters and digits and not taken."""
        if name in self._exact:
            return self._exact[name]
        alike = [i for i in self._loose.get(plain(name), ()) if self.columns[i].name not in taken]
        return alike[0] if len(alike) == 1 and plain(name) else None

    def index(self, name: str, taken: Collection[str] = ()) -> int:
        if (index := self.find(name, taken)) is None:
            hint = suggestion(name, (known for known in self._exact if known not in taken))
            raise self.error(f"there is no column {shown(name)}{hint}")
        return index

    def indices(self, names: Iterable[str]) -> set[int]:
        """Of columns that the user named, one by one or several with commas between."""
        lists = ([name] if name in self._exact else name.split(",") for name in names)
        return {self.index(name) for listed in lists for name in listed}

    def cut(self, text: bytes, line: int) -> tuple[Block, dict[int, float]]:
        """The cells of these lines, and the weights that some give, by line number."""
        return Block(text, line, self.dialect, self.compiled), {}

    def blocks(self) -> Iterator[tuple[Block, dict[int, float]]]:
        rest, rest_line, width = b"", 0, len(self.columns)
        for line, text in self.file.blocks(self.first_line):
            block, weights = self.cut(rest + text, rest_line if rest else line)
            for row in block.ragged(width)[:1]:
                cause = f"this row has {block.widths[row]} cells, but the header has {width}"
                raise self.error(cause, block.lines[row])
            yield block, weights
            rest, rest_line = block.rest, block.rest_line
            if len(rest) > MAX_LINE:
                break
        if rest:
            raise self.error("a quote in this row is not closed", rest_line)

    def most_rows(self) -> int:
        lines = 0
        for line, text in self.file.blocks(self.first_line):
            lines = line + text.count(b"\n") - self.first_line
            if lines * len(self.columns) > MAX_CELLS:
                raise self.error(f"a table may have {MAX_CELLS:,} cells (rows x columns) at most")
        return lines


@dataclass(frozen=True)
class Words:
    """A column read as text."""

    cells: list[str]
    """The distinct ones as written, in the order of their first appearance in the file."""
    codes: Integers


@dataclass
class Contents:
    """Columns by their index in the file."""

    lines: Integers
    weights: Floats | None
    numbers: dict[int, Floats] = field(default_factory=dict)
    words: dict[int, Words] = field(default_factory=dict)


def load(
    table: Table, numbers: Sequence[int], words: Sequence[int], either: Sequence[int] = ()
) -> Contents:
    """Read some columns as numbers, some as words, and `either` as numbers if they all are."""
    capacity, rows = table.most_rows(), 0
    numeric, open_to_words = np.array([*numbers, *either], np.int32), set(either)
    values, lines = np.empty((len(numeric), capacity)), np.empty(capacity, np.int32)
    textual = np.array(words, np.int32)
    codes, vocabulary = np.empty((len(words), capacity), np.int32), Vocabulary(table.compiled)
    weights: dict[int, float] = {}
    wordy: set[int] = set()
    for block, block_weights in table.blocks():
        stretch = slice(rows, rows + len(block))
        read = read_numbers(block, numeric, table.dialect, table.compiled)
        if np.isinf(read).any():
            wordy.update(numeric[np.isinf(read).any(axis=0)].tolist())
            for column in sorted(wordy - open_to_words):
                row = np.isinf(read[:, numeric == column]).argmax()
                raise not_a_number(table, column, block.row(int(row))[column], block.lines[row])
            if not rows:  # starting again now saves a second pass
                break
        values[:, stretch], lines[stretch] = read.T, block.lines
        found = vocabulary.codes(block.bytes, *block.spans(textual))
        codes[:, stretch] = found.reshape(len(block), len(words)).T
        weights.update(block_weights)
        rows += len(block)
    if wordy:
        del values, codes
        return load(table, numbers, [*words, *sorted(wordy)], sorted(open_to_words - wordy))
    lines, cells = lines[:rows], vocabulary.cells()
    weighed = np.array([weights.get(line, 1.0) for line in lines.tolist()]) if weights else None
    return Contents(
        lines,
        weighed,
        dict(zip(numeric.tolist(), values[:, :rows], strict=True)),
        {column: _own_words(codes[at, :rows], cells) for at, column in enumerate(words)},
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


def shown(text: str) -> str:
    """A user's text, short and printable enough for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
