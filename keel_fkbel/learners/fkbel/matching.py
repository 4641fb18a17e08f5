"""From displacements to labels, and from labels to how strongly each rule fires."""

import numpy as np

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.operators import ONE, ZERO, fill, t_conorm, t_norm, trapezoid
from keel_fkbel.learners.fkbel.state import (
    Flags,
    Plan,
    Singles,
    TrainingData,
    Vocabulary,
    Workbench,
)
from keel_fkbel.learners.operators.vectors import dot


@step
def centre(words: Vocabulary, displacements: Floats, variable: int, label: int) -> float:
    shift = displacements[variable, label] * words.units[variable, label]
    return words.base_centres[variable, label] + shift


@step
def place_labels(words: Vocabulary, plan: Plan, bench: Workbench, variable: int) -> None:
    """Tabulate a numeric variable's terms over its bins."""
    first, missing = words.bin_start[variable], words.bin_start[variable + 1] - 1
    values, count = words.bin_value[first:missing], words.label_count[variable]
    c = d = -np.inf
    for label in range(count):
        a, b, c, d = c, d, np.inf, np.inf
        if words.units[variable, 0] == 0:
            points = words.fixed_points[variable, label]
            a, b, c, d = points[0], points[1], points[2], points[3]
        elif label + 1 < count:
            here = centre(words, bench.displacements, variable, label)
            there = centre(words, bench.displacements, variable, label + 1)
            c, d = here + plan.flat_top * (there - here), there - plan.flat_top * (there - here)
        degrees = bench.membership[label, first:missing]
        for index in range(len(values)):
            degrees[index] = trapezoid(values[index], a, b, c, d)
        bench.membership[label, missing] = dot(degrees, words.bin_share[first:missing])
    bench.membership[count, missing] = 1


@step
def tabulate(
    words: Vocabulary, kind: int, membership: Singles, variable: int, terms: Flags, table: Singles
) -> None:
    """A condition's degree in each bin of its variable."""
    first, end = words.bin_start[variable], words.bin_start[variable + 1]
    table = table[: end - first]
    fill(table, ZERO)
    for term in range(words.term_count[variable]):
        if not terms[term]:
            continue
        if words.label_count[variable]:
            degrees = membership[term, first:end]
            for index in range(len(table)):
                table[index] = t_conorm(kind, table[index], degrees[index])
        else:
            table[term] = ONE
            table[-1] = t_conorm(kind, table[-1], words.bin_share[first + term])


@step
def match(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    slot: int,
    skipped: int,
    firing: Singles,
) -> None:
    """A rule's firing [rows], leaving out the condition at `skipped` (-1 for none)."""
    rules, table, kind = bench.rules, bench.scratch.bins[0], plan.t_norm
    fill(firing, ONE)
    for place in range(rules.lengths[slot]):
        if place != skipped:
            variable = rules.variables[slot, place]
            terms, codes = rules.terms[slot, place], data.codes[variable]
            tabulate(words, plan.t_conorm, bench.membership, variable, terms, table)
            for row in range(len(firing)):
                firing[row] = t_norm(kind, firing[row], table[codes[row]])
