"""A case base as a JSON document: its similarity rules, then its cases, one a line."""

from math import isnan, nan

import numpy as np

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.formats import knowledge_json
from keel_fkbel.formats.json_fields import Document, Field
from keel_fkbel.formats.knowledge_json import attribute_document, read_attribute
from keel_fkbel.fuzzy.case_base import CaseBase
from keel_fkbel.fuzzy.rules import Aggregation
from keel_fkbel.fuzzy.similarity import SIMILARITY, difference_of


def document(base: CaseBase) -> Document:
    cases = base.cases
    columns = [
        [cell_of(attribute, cell) for cell in cells.tolist()]
        for attribute, cells in zip(
            (*cases.inputs, cases.target), (*cases.values.T, cases.classes), strict=True
        )
    ]
    columns += [cells.tolist() for cells in cases.left_out.values()]
    return {
        "similarity": knowledge_json.document(base.knowledge_base),
        "neighbours": base.neighbours,
        "inputs": [attribute_document(attribute) for attribute in cases.inputs],
        "target": attribute_document(cases.target),
        "other_columns": list(cases.left_out),
        "cases": [list(row) for row in zip(*columns, strict=True)],
        **({} if cases.weights is None else {"weights": cases.weights.tolist()}),
    }


def cell_of(attribute: Attribute, cell: float) -> float | str | None:
    """A coded cell as users write it. None is missing."""
    if isnan(cell):
        return None
    return attribute.values[int(cell)] if attribute.is_nominal else cell


def model(root: Field) -> CaseBase:
    kb = knowledge_json.model(root["similarity"])
    inputs, target = root["inputs"].each(read_attribute), read_attribute(root["target"])
    root["target"].require(target.is_nominal, "be nominal")
    root["similarity"].require(
        (kb.inputs, kb.target, kb.reasoning.aggregation)
        == (tuple(map(difference_of, inputs)), SIMILARITY, Aggregation.SIMILARITY),
        "conclude the similarity from the differences of the inputs",
    )
    neighbours = root["neighbours"].number()
    root["neighbours"].require(neighbours >= 1 and neighbours.is_integer(), "be a count from 1")
    others = root["other_columns"].each(Field.text)
    rows = root["cases"].each(
        lambda row: row.each(lambda cell: cell, len(inputs) + 1 + len(others))
    )
    root["cases"].require(bool(rows), "hold a case")
    columns = list(zip(*rows, strict=True))
    cells = [*map(_read_column, inputs, columns[: len(inputs)], strict=True)]
    values = np.array(cells).reshape(len(inputs), len(rows)).T
    codes = {name: code for code, name in enumerate(target.values)}
    classes = np.array([cell.choice(codes) for cell in columns[len(inputs)]], np.int32)
    weights = root["weights"].optional(lambda each: np.array(each.each(Field.number, len(rows))))
    root["weights"].require(weights is None or bool((weights > 0).all()), "all be above 0")
    left_out = {
        name: np.array([cell.text() for cell in cells], object)
        for name, cells in zip(others, columns[len(inputs) + 1 :], strict=True)
    }
    cases = Dataset(inputs, target, values, classes, weights, left_out=left_out)
    return CaseBase(kb, cases, int(neighbours))


def _read_column(attribute: Attribute, cells: tuple[Field, ...]) -> list[float]:
    if not attribute.is_nominal:
        return [nan if cell.value is None else cell.number() for cell in cells]
    codes = {name: code for code, name in enumerate(attribute.values)}
    return [nan if cell.value is None else cell.choice(codes) for cell in cells]
