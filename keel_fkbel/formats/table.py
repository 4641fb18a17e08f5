"""A file's columns and rows, before any column is given a role."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.formats.cells import Block, Dialect
from keel_fkbel.formats.limits import MAX_CELLS, MAX_COLUMNS, MAX_LINE
from keel_fkbel.formats.text_file import TextFile, line_count
from keel_fkbel.parameters import plain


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
        self._exact: dict[str, int] = {}
        self._loose: dict[str, list[int]] = {}
        for index, column in enumerate(self.columns):
            if self._exact.setdefault(column.name, index) != index:
                raise self.error(f"two columns are named {shown(column.name)}")
            self._loose.setdefault(plain(column.name), []).append(index)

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
        return Block(text, line, self.dialect, self.file.compiled), {}

    def blocks(self) -> Iterator[tuple[Block, dict[int, float]]]:
        rest, rest_line, width = b"", 0, len(self.columns)
        for line, text in self.file.blocks(self.first_line):
            block, weights = self.cut(rest + text, rest_line if rest else line)
            for row in block.ragged(width)[:1]:
                cause = (
                    f"this row has {counted(block.widths[row], 'cell')}, but the header has {width}"
                )
                raise self.error(cause, block.lines[row])
            yield block, weights
            rest, rest_line = block.rest, block.rest_line
            if len(rest) > MAX_LINE:
                break
        if rest:
            raise self.error("a quote in this row is not closed", rest_line)

    @cached_property
    def most_rows(self) -> int:
        lines = 0
        for line, text in self.file.blocks(self.first_line):
            lines = line + line_count(text) - self.first_line
            if lines * len(self.columns) > MAX_CELLS:
                raise self.error(f"a table may have {MAX_CELLS:,} cells (rows x columns) at most")
        return lines


def refuse_width(columns: int, file: TextFile) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"a table may have {MAX_COLUMNS:,} columns at most", file.path)


def counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count} {noun}{plural * bool(count != 1)}"


def shown(text: str) -> str:
    """A user's text, short and printable enough for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
