"""How alike two rows are, by rules on their differences."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from keel_fkbel.dataset import Attribute, Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase

SIMILARITY = Attribute("pair", "nominal", ("Similarity=0", "Similarity=1"))
UNLIKE, LIKE = 0, 1
DIFFERENT = 1
CELLS = 2**18  # differences held at a time


def difference_of(attribute: Attribute) -> Attribute:
    """What the rules test in place of an input."""
    if attribute.is_nominal:
        return Attribute(attribute.name, "nominal", ("Same", "Different"))
    return Attribute(attribute.name)


def differences(
    inputs: Sequence[Attribute],
    problems: Floats,
    cases: Floats,
    wanted: Iterable[int] | None = None,
) -> Floats:
    """[pairs, inputs] problem minus case, from two arrays [..., inputs] that broadcast.

    A difference is missing if either value is. Columns that are not wanted hold 0.
    """
    columns = np.zeros((len(inputs), *np.broadcast_shapes(problems.shape, cases.shape)[:-1]))
    for at in range(len(inputs)) if wanted is None else wanted:
        column = columns[at]
        with np.errstate(over="ignore"):
            np.subtract(problems[..., at], cases[..., at], out=column)
        if inputs[at].is_nominal:
            np.minimum(np.abs(column, out=column), DIFFERENT, out=column)
    return columns.reshape(len(inputs), -1).T


def similarity(kb: KnowledgeBase, pairs: Floats) -> Floats:
    """[pairs] Sim, from their differences. It is the fallback's where no rule fires."""
    scores = kb.engine.scores(pairs)
    total = scores[:, UNLIKE] + scores[:, LIKE]
    shares = np.full(len(total), kb.fallback[LIKE] / sum(kb.fallback))
    return np.divide(scores[:, LIKE], total, out=shares, where=total > 0)


def similarity_blocks(
    kb: KnowledgeBase, problems: Floats, cases: Floats
) -> Iterator[tuple[slice, Floats]]:
    """A few problems at a time, and their similarity [problems, cases]."""
    inputs, used, cases = kb.inputs, kb.used_variables, np.asfortranarray(cases)
    width = max(CELLS // max(len(inputs), 8), 1)
    height = max(width // max(len(cases), 1), 1)
    for first in range(0, len(problems), height):
        rows = slice(first, first + height)
        block = np.empty((len(problems[rows]), len(cases)))
        for start in range(0, len(cases), width):
            pairs = differences(inputs, problems[rows, None], cases[start : start + width], used)
            block[:, start : start + width] = similarity(kb, pairs).reshape(len(block), -1)
        yield rows, block


def similarity_matrix(kb: KnowledgeBase, problems: Floats, cases: Floats) -> Floats:
    """[problems, cases]"""
    matrix = np.empty((len(problems), len(cases)))
    for rows, block in similarity_blocks(kb, problems, cases):
        matrix[rows] = block
    return matrix
