"""A study's tables as plain text, Markdown, CSV and LaTeX."""

import re
from collections.abc import Callable, Sequence
from math import isnan

from keel_fkbel.analysis.study_tables import Table
from keel_fkbel.formats.csv import spreadsheet_cell
from keel_fkbel.formats.latex import latex_escaped


def plain_text(tables: Sequence[Table]) -> str:
    blocks = []
    for table in tables:
        lines = ["  ".join(row).rstrip() for row in _aligned(table.cells())]
        blocks.append("\n".join(filter(None, [table.title, *lines, table.note])) + "\n")
    return "\n".join(blocks)


def markdown_text(tables: Sequence[Table]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*<>|\[\]&]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)

    blocks = []
    for table in tables:
        head, *body = [[escaped(cell) for cell in row] for row in table.cells()]
        rows = [head, ["---", *["---:"] * len(table.columns)], *body]
        grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        blocks += [f"**{escaped(table.title)}**", grid, escaped(table.note)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def csv_text(tables: Sequence[Table]) -> str:
    """One number a line, in full, so that all the tables load as one."""
    lines = ["table,row,column,value"]
    for table in tables:
        for name, numbers in table.rows:
            for column, number in zip(table.columns, numbers, strict=True):
                value = "" if isnan(number) else f"{number:.12g}"
                lines.append(",".join([*map(spreadsheet_cell, (table.title, name, column)), value]))
    return "\n".join(lines) + "\n"


def latex_text(tables: Sequence[Table]) -> str:
    """Table environments that need no package."""
    blocks = []
    for table in tables:
        cells = _aligned([[latex_escaped(cell) for cell in row] for row in table.cells()])
        head, *body = [" & ".join(row) + r" \\" for row in cells]
        lines = [
            r"\begin{table}[htbp]",
            r"\centering",
            rf"\caption{{{latex_escaped(f'{table.title}. {table.note}'.strip())}}}",
            rf"\begin{{tabular}}{{l{'r' * len(table.columns)}}}",
            *(r"\hline", head, r"\hline", *body, r"\hline"),
            r"\end{tabular}",
            r"\end{table}",
        ]
        blocks.append("\n".join(lines) + "\n")
    return "\n".join(blocks)


def _aligned(rows: list[list[str]]) -> list[list[str]]:
    """Names to the left and numbers to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        [name.ljust(first), *map(str.rjust, cells, widths, strict=True)] for name, *cells in rows
    ]


LAYOUTS: dict[str, Callable[[Sequence[Table]], str]] = {
    "text": plain_text,
    "markdown": markdown_text,
    "csv": csv_text,
    "latex": latex_text,
}
