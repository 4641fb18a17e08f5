"""KEEL's .dat files.

KEEL knows no quoting, so names and values that it would misread are written with underscores.
A comment on the first line keeps their own spelling for our reader.
"""

import json
import re
from collections.abc import Iterable, Iterator

import numpy as np

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset, Floats
from keel_fkbel.errors import InputError
from keel_fkbel.formats.arff import unquoted
from keel_fkbel.formats.cells import Dialect
from keel_fkbel.formats.header import MISSING, DeclaredTable, read_header
from keel_fkbel.formats.json_fields import Field
from keel_fkbel.formats.rows import (
    learnt_columns,
    left_out_columns,
    refuse_weights,
    rows_text,
)
from keel_fkbel.formats.table import Table
from keel_fkbel.formats.text_file import TextFile

UNLABELED = "unlabeled"
"""KEEL's mark for a row without a class."""
_SPELLINGS = "% spellings: "
_UNSAFE = re.compile(r"[\s,{}\[\]@\x00-\x1f]|^['\"%]")
_COMMENT = re.compile(r"(?<=[\s}\]])%(\s|$)")


def open_dat(file: TextFile) -> Table:
    spellings = _read_spellings(file)
    dialect = Dialect(lambda cell: spellings.get(cell) or unquoted(cell), MISSING)
    return read_header(DeclaredTable, file, dialect, _uncommented)


def _uncommented(text: str) -> str:
    """Names and values may hold a %, so a comment is one that stands alone after them."""
    comment = _COMMENT.search(text, text.rfind("}") + 1)
    return text[: comment.start()] if comment else text


def _read_spellings(file: TextFile) -> dict[str, str]:
    _, first = next(file.lines(), (1, ""))
    if not first.startswith(_SPELLINGS):
        return {}
    try:
        pairs = Field(json.loads(first.removeprefix(_SPELLINGS)), file.path)
        return {key: pairs[key].text() for key in dict(pairs.value)}
    except ValueError, TypeError, RecursionError:
        raise InputError("the comment with the spellings is damaged", file.path, 1) from None


def underscored(text: str) -> str:
    return _UNSAFE.sub("_", text) + "_" * (text.lower() in MISSING)


def _safe_spellings(texts: Iterable[str]) -> dict[str, str]:
    """A distinct spelling for each text that KEEL cannot read as it is."""
    taken = dict.fromkeys(texts)
    safe = {}
    for text in list(taken):
        if (spelling := underscored(text)) != text:
            while spelling in taken:
                spelling += "_"
            taken[spelling], safe[text] = None, spelling
    return safe


def dat_text(dataset: Dataset, left_out: bool = False) -> Iterator[str]:
    """With `left_out`, those columns are written too, but not listed as inputs."""
    refuse_weights(dataset)
    columns = [*(left_out_columns(dataset) if left_out else ()), *learnt_columns(dataset)]
    if (dataset.classes == NO_CLASS).any():  # KEEL refuses a missing class
        target = Attribute(dataset.target.name, "nominal", (*dataset.target.values, UNLABELED))
        columns[-1] = target, np.nan_to_num(columns[-1][1], nan=len(target.values) - 1)
    texts = (text for each, _ in columns for text in (each.name, *each.values))
    safe = _safe_spellings([dataset.name, *texts])

    def spell(text: str) -> str:
        return safe.get(text, text)

    if safe:
        yield _SPELLINGS + json.dumps({spelling: text for text, spelling in safe.items()}) + "\n"
    yield f"@relation {spell(dataset.name)}\n"
    for attribute, cells in columns:
        values = "{" + ", ".join(map(spell, attribute.values)) + "}"
        domain = values if attribute.is_nominal else _numeric_domain(attribute, cells)
        yield f"@attribute {spell(attribute.name)} {domain}\n"
    yield f"@inputs {', '.join(spell(attribute.name) for attribute in dataset.inputs)}\n"
    yield f"@outputs {spell(dataset.target.name)}\n@data\n"
    yield from rows_text(columns, spell, "?", ", ")


def _numeric_domain(attribute: Attribute, cells: Floats) -> str:
    """KEEL refuses a value outside the range."""
    known = np.concatenate([attribute.bounds or (), cells[~np.isnan(cells)]])
    if not len(known):
        return attribute.kind
    low, high = float(known.min()), float(known.max())
    if attribute.kind == "integer" and low.is_integer() and high.is_integer():
        return f"integer [{int(low)}, {int(high)}]"
    return f"{attribute.kind} [{low}, {high}]"
