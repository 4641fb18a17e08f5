"""CSV and TSV, as Excel, R and pandas save them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from keel_fkbel.dataset import Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.cells import MISSING_MARKS, Block, Dialect, plain_number
from keel_fkbel.formats.rows import (
    Filled,
    learnt_columns,
    left_out_columns,
    refuse_weights,
    rows_text,
)
from keel_fkbel.formats.table import Column, Table, refuse_width
from keel_fkbel.formats.text_file import TextFile

DELIMITERS = "\t;|,"  # a tie goes to the first, since commas may also be decimal marks
SAMPLE_ROWS = 200
SAMPLE_CELLS = 20_000

# A spreadsheet runs a cell that starts with one of = + - @, unless an apostrophe comes first.
# Signs followed only by digits and signs can do no harm, and stay as they are.
_FORMULA = re.compile(r"'*\s*(?:[=@]|[-+](?![-+]*$|[0-9.]+(?:[eE][-+]?[0-9]+)?%?$))")
_NEEDS_QUOTES = re.compile(r'[,;|"\t\n\r]|^\s|\s$')
_COMMA_DECIMAL = re.compile(r"[-+$€£ ]*(?:[0-9]+(?:[. ][0-9]{3})*)?,[0-9]+(?:[eE].*)?\s?[%€]?")
_POINT_DECIMAL = re.compile(r"[-+$€£ ]*(?:[0-9]+(?:[, ][0-9]{3})*)?\.[0-9]+(?:[eE].*)?\s?[%€]?")
_EITHER_WAY = re.compile(r"[-+$€£ ]*[1-9][0-9]{0,2}[.,][0-9]{3}\s?[%€]?")
_COMMA_CELL = re.compile(rb"(?:^|;)-?[0-9]+,[0-9]+[;\n]", re.M)
_INDEX = re.compile(r"(Unnamed: \d+(\.\d+)?)?")

Row = list[str]


def _word(cell: str) -> str:
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    text = cell[1:-1].replace('""', '"') if quoted else cell.strip()
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


_CSV = Dialect(_word, MISSING_MARKS, csv=True)


@dataclass
class _CsvTable(Table):
    header: bytes = b""

    def cut(self, text: bytes, line: int) -> tuple[Block, dict[int, float]]:
        """Files that were joined repeat their header."""
        text = (b"\n" + text).replace(b"\n" + self.header + b"\n", b"\n\n")
        return super().cut(text, line - 1)


def open_csv(file: TextFile) -> Table:
    _, start = next(file.blocks(), (1, b""))
    lines = start.split(b"\n", 2 * SAMPLE_ROWS)[:-1]
    dialect, block = _split_sample(b"\n".join([*lines, b""]), file.compiled)
    if not len(block):
        cause = "a quote in this row is not closed" if block.rest else "the file is empty"
        raise InputError(cause, file.path, block.rest_line if block.rest else None)
    refuse_width(int(block.widths.max()), file)
    count = min(len(block), SAMPLE_ROWS, max(SAMPLE_CELLS // _usual_width(block), 12))
    rows = [[_word(cell).strip() for cell in block.row(index)] for index in range(count)]
    dialect = _with_decimal_mark(dialect, rows, file)
    at, names = _find_header(rows, _usual_width(block), dialect)
    body, line = rows[at + 1 :], int(block.lines[at])
    if _looks_like_data(names, body, dialect):
        raise InputError(
            "this is a row of data; the columns need a header of names", file.path, line
        )
    height = sum(cell.count("\n") for cell in block.row(at)) + 1
    header = lines[line - 1] if height == 1 else b""
    return _CsvTable(file, file.path.stem, _columns(names, body), dialect, line + height, header)


def _split_sample(sample: bytes, compiled: bool) -> tuple[Dialect, Block]:
    """Split by the delimiter that gives the most rows one width."""

    def split(delimiter: str) -> tuple[Dialect, Block]:
        dialect = replace(_CSV, delimiter=delimiter)
        return dialect, Block(sample, 1, dialect, compiled)

    def regular_rows(attempt: tuple[Dialect, Block]) -> int:
        width = _usual_width(attempt[1])
        return int((attempt[1].widths == width).sum()) if width > 1 else 0

    attempts = [split(each) for each in DELIMITERS if each.encode() in sample] or [split(" ")]
    best = max(attempts, key=regular_rows)
    if regular_rows(best):
        return best
    return split("," if len(attempts) > 1 else "\t" if b";" not in sample else ";")


def _usual_width(block: Block) -> int:
    widths = Counter(block.widths.tolist())
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _with_decimal_mark(dialect: Dialect, rows: Sequence[Row], file: TextFile) -> Dialect:
    """1,5 and 1.5 show the decimal mark. 1,500 does not, but suggests it among semicolons."""
    cells = {cell for row in rows for cell in row if "," in cell or "." in cell}
    doubtful = set(filter(_EITHER_WAY.fullmatch, cells))
    commas = sum(1 for cell in cells - doubtful if _COMMA_DECIMAL.fullmatch(cell))
    points = sum(1 for cell in cells - doubtful if _POINT_DECIMAL.fullmatch(cell))
    if commas or points:
        return replace(dialect, point="," if commas > points else ".", grouping=not commas * points)
    if dialect.delimiter != ";":
        return dialect
    if doubtful:
        suggested = any("," in cell for cell in doubtful)
    else:  # the first fraction may come after the sample
        suggested = any(b"," in text and _COMMA_CELL.search(text) for _, text in file.blocks())
    return replace(dialect, point="," if suggested else ".")


def _find_header(rows: Sequence[Row], width: int, dialect: Dialect) -> tuple[int, Row]:
    """The first row that names most of the columns in use. Above it are titles and notes."""
    used = {at for row in rows if len(row) == width for at, cell in enumerate(row) if cell}
    for at, row in enumerate(rows):
        named, below = {place for place, cell in enumerate(row) if cell}, rows[at + 1 :]
        if len(row) < width and below and _is_header_of(below[0], below[1:], dialect):
            continue
        if len(row) == width - 1 and width - 1 in used and _are_row_names(below):
            return at, ["", *row]  # R's write.table gives its row names no cell in the header
        if used - named <= {0} or len(named) > max(len(used) / 2, 2):
            return at, row
    return 0, rows[0]


def _are_row_names(rows: Sequence[Row]) -> bool:
    firsts = {row[0] for row in rows}
    return len(firsts) == len(rows) > 1 and not any("." in first for first in firsts)


def _is_header_of(row: Row, body: Sequence[Row], dialect: Dialect) -> bool:
    return bool(body) and all(row) and not any(_data_like(row, body, dialect))


def _data_like(row: Row, body: Sequence[Row], dialect: Dialect) -> list[bool]:
    """For each filled cell, whether it is a number or comes again in its column."""
    return [
        dialect.number(cell) is not None or any(other[at : at + 1] == [cell] for other in body)
        for at, cell in enumerate(row)
        if cell
    ]


def _looks_like_data(names: Row, body: Sequence[Row], dialect: Dialect) -> bool:
    filled = [name for name in names if name]
    if len(filled) > 2 and filled[:-1] == list(map(str, range(len(filled) - 1))):
        return False  # pandas numbers columns that have no names
    body = [row for row in body if row != names]
    alike = _data_like(names, body, dialect)
    fractions = sum(1 for name in filled if (plain_number(name) or 0) % 1)
    return bool(alike) and sum(alike) * 2 > len(alike) and (alike[-1] or 0 < fractions < 30)


def _columns(names: Row, body: Sequence[Row]) -> list[Column]:
    """Unnamed columns are dropped at the end if empty, and are an index at the start."""
    used = {at for row in body for at, cell in enumerate(row) if cell}
    while len(names) > 1 and not names[-1] and len(names) - 1 not in used:
        names = names[:-1]
    columns, leading = [], True
    for at, name in enumerate(names):
        leading = leading and bool(_INDEX.fullmatch(name))
        unused = leading or (not name and at not in used)
        columns.append(Column(name or f"column {at + 1}", "index" if unused else "unknown"))
    return columns


def spreadsheet_cell(text: str) -> str:
    """A cell that stays text in a spreadsheet, and that our reader takes for `text` again."""
    text = "'" + text if _FORMULA.match(text) else text
    quoted = _NEEDS_QUOTES.search(text) or text.lower() in MISSING_MARKS
    return '"' + text.replace('"', '""') + '"' if quoted else text


def csv_text(columns: Sequence[Filled], delimiter: str = ",") -> Iterator[str]:
    yield delimiter.join(spreadsheet_cell(attribute.name) for attribute, _ in columns) + "\n"
    blank_rows = reduce(np.logical_and, (np.isnan(cells) for _, cells in columns))
    yield from rows_text(columns, spreadsheet_cell, "NA" if blank_rows.any() else "", delimiter)


def dataset_csv_text(dataset: Dataset, delimiter: str = ",") -> Iterator[str]:
    refuse_weights(dataset)
    return csv_text([*left_out_columns(dataset), *learnt_columns(dataset)], delimiter)
