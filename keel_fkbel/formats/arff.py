"""Weka's ARFF files.

The header and the plain rows are those of .dat. liac-arff decodes what is ARFF's own: sparse
rows and the escapes in quoted text.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import arff

from keel_fkbel.dataset import Dataset
from keel_fkbel.formats.cells import Dialect, plain_number
from keel_fkbel.formats.header import MISSING, QUOTED, DeclaredTable, read_header
from keel_fkbel.formats.rows import learnt_columns, left_out_columns, rows_text
from keel_fkbel.formats.table import Table, shown
from keel_fkbel.formats.text_file import TextFile

_QUOTED = re.compile(QUOTED)
_BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|\\.|[^%]|(?<=[0-9])%(?=\s*(?:[,}}]|$)))*+")
_WEIGHT = re.compile(r"\{\s*([^\s{}'\"]+)\s*\}$")
_SPECIAL = re.compile(r"[\s,{}'\"%\\]|^@")
_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", "\n": r"\n", "\r": r"\r", "\t": r"\t"})


def open_arff(file: TextFile) -> Table:
    return read_header(_ArffTable, file, Dialect(unquoted, MISSING), _uncommented)


def unquoted(cell: str) -> str:
    if not cell.startswith(("'", '"')) or not _QUOTED.fullmatch(cell):
        return cell.strip()
    if "\\" in cell:
        try:
            text = str(next(_decoded([cell], 1, arff.DENSE_GEN))[0])
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except ValueError, arff.ArffException:
            pass  # not an escape: a path such as 'C:\data'
    return cell[1:-1]


def _decoded(rows: Sequence[str], width: int, layout: int) -> Iterator[Any]:
    """All columns are declared as text, since liac-arff would cut 2.7 to 2 in an integer one."""
    header = ["@relation r", *(f"@attribute a{index} string" for index in range(width)), "@data"]
    return iter(arff.load([*header, *rows], return_type=layout)["data"])


def _uncommented(text: str) -> str:
    match = _BEFORE_COMMENT.match(text)
    return match[0].rstrip() if match else text


@dataclass
class _ArffTable(DeclaredTable):
    marks = b"@%{"

    def tidy(self, rows: dict[int, str]) -> dict[int, float]:
        weights = {}
        for line, row in rows.items():
            row = _uncommented(row) if "%" in row else row
            if row.endswith("}") and (match := _WEIGHT.match(row, max(row.rfind("{"), 1))):
                weight = plain_number(match[1])
                if weight is None or not 0 <= weight <= 1e100:
                    raise self.error(
                        f"the weight {shown(match[1])} is not a number from 0 on", line
                    )
                weights[line], row = weight, row[: match.start()].rstrip().removesuffix(",")
            rows[line] = row
        if sparse := {line: row for line, row in rows.items() if row.startswith("{")}:
            rows.update(self._dense(sparse))
        return weights

    def _dense(self, sparse: dict[int, str]) -> Iterator[tuple[int, str]]:
        """An omitted number is 0, and an omitted nominal has its first value."""
        omitted = [
            quoted(each.values[0]) if each.values else "0" if each.kind in _NUMERIC else "?"
            for each in self.columns
        ]
        decoded = _decoded(list(sparse.values()), len(omitted), arff.LOD_GEN)
        for line in sparse:
            cells = omitted.copy()
            try:
                for index, text in next(decoded).items():
                    cells[index] = "?" if text is None else quoted(text)
                row = ",".join(cells).encode().decode()
            except ValueError, arff.ArffException:  # whose own text fails on a % in the row
                form = f"{{index value, ...}} with indices below {len(cells)}"
                raise self.error(f"a sparse row must read {form}", line) from None
            yield line, row


_NUMERIC = ("real", "integer")


def quoted(text: str) -> str:
    bare = not _SPECIAL.search(text) and text.lower() not in MISSING
    return text if bare else f"'{text.translate(_ESCAPES)}'"


def arff_text(dataset: Dataset) -> Iterator[str]:
    """Columns that are left out become string attributes, so that they stay out."""
    texts, learnt = left_out_columns(dataset), learnt_columns(dataset)
    yield f"@relation {quoted(dataset.name)}\n\n"
    for attribute, _ in texts:
        yield f"@attribute {quoted(attribute.name)} string\n"
    for attribute, cells in learnt:
        # Other readers cut the fractions off an integer attribute.
        whole = attribute.kind == "integer" and not (cells % 1 > 0).any()
        values = "{" + ",".join(map(quoted, attribute.values)) + "}"
        kind = values if attribute.is_nominal else "integer" if whole else "numeric"
        yield f"@attribute {quoted(attribute.name)} {kind}\n"
    yield "\n@data\n"
    weights = iter(() if dataset.weights is None else dataset.weights.tolist())
    for lines in rows_text([*texts, *learnt], quoted, "?", ","):
        if dataset.weights is None:
            yield lines
        else:
            yield re.sub("\n", lambda _: f",{{{next(weights)}}}\n", lines)
