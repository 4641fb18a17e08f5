"""The header of `@` lines that .dat and ARFF share, and the rows below it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from keel_fkbel.errors import InputError
from keel_fkbel.formats.cells import Block, Dialect, plain_number
from keel_fkbel.formats.table import Column, Table, refuse_width, shown
from keel_fkbel.formats.text_file import TextFile

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
MISSING = frozenset(("", "?", "<null>"))
KEYWORD = re.compile(r"@(relation|attribute|inputs?|outputs?|data|end)\b\s*(.*)", re.I | re.S)

_LISTED = re.compile(rf"\s*+((?:{QUOTED})(?=\s*+(?:,|$))|[^,]*+)\s*+(?:,|$)")
_TOKEN = re.compile(rf"(?:{QUOTED})(?![^,\s])|[^,\s]+")
_NAME = re.compile(rf"({QUOTED}|[^\s{{]+?(?=\s|\{{|$))\s*(.*)", re.S)
_TYPE = re.compile(r"([a-zA-Z]+)\s*(.*)", re.S)
_KINDS: dict[str, Any] = {
    "real": "real",
    "numeric": "real",
    "integer": "integer",
    "string": "string",
    "date": "date",
}
_UNSUPPORTED = {
    "relational": "multi-instance data (a relational attribute)",
    "interval": "interval data",
    "subset": "imprecise data (a subset attribute)",
}


def listed(text: str) -> list[str]:
    """The items between commas, still quoted. Empty ones vanish, as in KEEL."""
    return [item.strip() for item in _LISTED.findall(text) if item]


def row_cells(line: str, width: int) -> list[str]:
    """The cells of a row with doubled commas, or with blanks in place of commas."""
    for attempt in (listed(line) if "," in line else [], _tokens(line)):
        if len(attempt) == width:
            return attempt
    return [line]


def _tokens(line: str) -> list[str]:
    return _TOKEN.findall(line) if "'" in line or '"' in line else line.replace(",", " ").split()


@dataclass
class DeclaredTable(Table):
    """Plain rows go straight to the scanner. A block with any others is tidied first."""

    declarations: tuple[str, ...] = ()
    marks = b"@%"
    """Any of these bytes may mean that a line needs tidying."""

    def blocks(self) -> Iterator[tuple[Block, dict[int, float]]]:
        self._expected = cycle(self.declarations)
        return super().blocks()

    def cut(self, text: bytes, line: int) -> tuple[Block, dict[int, float]]:
        if not any(mark in text for mark in self.marks):
            block, _ = super().cut(text, line)
            if not len(block.ragged(len(self.columns))):
                return block, {}
        rows = dict(enumerate(map(str.strip, text.decode().split("\n")[:-1]), line))
        for number, row in rows.items():
            if row.startswith("%") or (row.startswith("@") and self._repeats_header(row, number)):
                rows[number] = ""
        weights = self.tidy(rows)
        block, _ = super().cut("\n".join([*rows.values(), ""]).encode(), line)
        if len(ragged := block.ragged(len(self.columns))):
            for number in block.lines[ragged].tolist():
                rows[number] = ",".join(row_cells(rows[number], len(self.columns)))
            block, _ = super().cut("\n".join([*rows.values(), ""]).encode(), line)
        return block, weights

    def tidy(self, rows: dict[int, str]) -> dict[int, float]:
        """Rewrite what is particular to a format as plain rows. Returns their weights."""
        return {}

    def _repeats_header(self, row: str, line: int) -> bool:
        """Some of KEEL's files are two files joined, header and all."""
        if not KEYWORD.match(row):
            return False
        if _squeezed(row) != next(self._expected):
            raise self.error(
                "a second header starts among the rows and differs from the first", line
            )
        return True


def _squeezed(declaration: str) -> str:
    return "@relation" if declaration.lower().startswith("@rel") else "".join(declaration.split())


def read_header(
    kind: type[DeclaredTable], file: TextFile, dialect: Dialect, uncomment: Callable[[str], str]
) -> DeclaredTable:
    name, columns, declarations = "", [], []
    lists: dict[str, tuple[int, list[str]]] = {}
    for line, text in file.lines():
        if not (text := text.strip()) or text.startswith("%"):
            continue
        if not (match := KEYWORD.match(text)):
            cause = f"expected @relation, @attribute, @inputs, @outputs or @data, not {shown(text)}"
            raise InputError(cause, file.path, line)
        keyword, rest = match[1].lower().rstrip("s"), uncomment(match[2]).strip()
        declarations.append(_squeezed(text))
        try:
            if keyword == "relation":
                name = dialect.word(rest)
            elif keyword == "attribute":
                columns.append(_column(rest, dialect))
                refuse_width(len(columns), file)
            elif keyword in ("input", "output"):
                names = lists.setdefault(keyword, (line, []))[1]
                names += map(dialect.word, listed(rest))
            elif keyword == "data":
                if rest or not columns:
                    raise InputError("@data must follow the attributes, alone on its line")
                name = name or file.path.stem
                table = kind(file, name, columns, dialect, line + 1, tuple(declarations))
                table.columns = _with_roles(table, lists)
                return table
        except InputError as error:
            raise InputError(error.cause, file.path, error.line or line) from None
    raise InputError("there is no @data line" if declarations else "the file is empty", file.path)


def _column(declaration: str, dialect: Dialect) -> Column:
    if not (match := _NAME.match(declaration)) or not match[2]:
        raise InputError("an attribute needs a name and a type")
    name, domain = dialect.word(match[1]), match[2]
    typed = _TYPE.match(domain)
    kind, rest = (typed[1].lower(), typed[2]) if typed else ("", domain)
    if kind in _UNSUPPORTED:
        raise InputError(f"{_UNSUPPORTED[kind]} cannot be learnt from")
    if rest.startswith("{") and (kind in _KINDS or kind in ("", "nominal")):
        if not rest.endswith("}"):
            raise InputError(f"the values of {shown(name)} do not end with }}")
        items = (item for item in listed(rest[1:-1]) if item.lower() not in MISSING)
        return Column(name, "nominal", tuple(dict.fromkeys(map(dialect.word, items))))
    if kind not in _KINDS:
        raise InputError(f"{shown(name)} has the unknown type {shown(domain)}; quote a long name")
    if not rest or kind == "date":
        return Column(name, _KINDS[kind])
    if rest[0] not in "[(" or rest[-1] not in "])" or rest.count(",") != 1:
        raise InputError(f"the range of {shown(name)} must look like [0, 9], not {shown(rest)}")
    low, high = (plain_number(end.strip()) for end in rest[1:-1].split(","))
    if low is None or high is None or low > high:  # such as Weka's (-inf, 5]
        return Column(name, _KINDS[kind])
    return Column(name, _KINDS[kind], bounds=(low, high))


def _with_roles(table: Table, lists: dict[str, tuple[int, list[str]]]) -> list[Column]:
    """With one list, the other is its complement. With both, the unlisted are neither."""
    chosen: dict[str, set[int]] = {"input": set(), "output": set()}
    for role, (line, names) in lists.items():
        try:
            chosen[role] = set(map(table.index, names))
        except InputError as error:
            raise table.error(error.cause, line) from None
    inputs, outputs = chosen["input"], chosen["output"]
    if inputs and not outputs:
        outputs = set(range(len(table.columns))) - inputs
    unlisted: Any = "neither" if inputs else None
    return [
        replace(column, role="output" if at in outputs else "input" if at in inputs else unlisted)
        for at, column in enumerate(table.columns)
    ]
