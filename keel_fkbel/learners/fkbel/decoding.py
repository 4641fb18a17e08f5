"""From an individual to the variables and rules that people read, rounded for reading."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor, log10

import numpy as np

from keel_fkbel.dataset import Attribute, Floats
from keel_fkbel.fuzzy.inference import Engine
from keel_fkbel.fuzzy.rules import Condition, Reasoning, Rule, TConorm
from keel_fkbel.fuzzy.variables import Label, Variable, strong_partition
from keel_fkbel.learners.fkbel.coding import Coding
from keel_fkbel.learners.fkbel.state import Flags, Rules

POINT_PRECISION = 0.1  # the coarsest rounding of a label's point, as a share of the nearer gap


def decode_variables(
    inputs: Sequence[Attribute], codings: Sequence[Coding], displacements: Floats, flat_top: float
) -> tuple[Variable, ...]:
    """A variable for every input. Those that the search never saw have no labels."""
    variables = [Variable(attribute) for attribute in inputs]
    numeric = []
    for coding, moves in zip(codings, displacements, strict=True):
        variable = variables[coding.column]
        if coding.edges is None:
            variables[coding.column] = _nominal_variable(variable.attribute, coding)
            continue
        numeric.append(coding)
        if coding.fixed_labels:
            variables[coding.column] = replace(variable, labels=coding.fixed_labels)
        else:
            moved = coding.centres + moves[: len(coding.centres)] * coding.units
            labels, base = _partition(moved, flat_top), _partition(coding.centres, flat_top)
            variables[coding.column] = replace(variable, labels=labels, base_labels=base)
    for coding in numeric:
        if not coding.missing_is_term:
            variables[coding.column] = _with_label_shares(variables[coding.column], coding)
    return tuple(variables)


def decode_conditions(
    rules: Rules, slot: int, codings: Sequence[Coding], reasoning: Reasoning
) -> tuple[Condition, ...]:
    conditions = [
        _condition(codings[rules.variables[slot, place]], rules.terms[slot, place], reasoning)
        for place in range(rules.lengths[slot])
    ]
    return tuple(sorted(conditions, key=lambda condition: condition.variable))


def _condition(coding: Coding, flags: Flags, reasoning: Reasoning) -> Condition:
    flags = flags[: coding.term_count]
    # NOT says the same as the other terms only where a variable's terms add up to 1.
    adds_up = reasoning.t_conorm == TConorm.BOUNDED_SUM and len(coding.fixed_labels) < 2
    shorter = np.count_nonzero(~flags) + 1 < np.count_nonzero(flags)
    only_known = coding.missing_is_term and coding.label_count > 0 and flags[:-1].all()
    negated = bool(adds_up and (shorter or only_known))
    flags = flags != negated
    terms = np.flatnonzero(flags[: coding.term_count - coding.missing_is_term])
    if coding.edges is None:
        terms = coding.bin_values[terms].astype(np.intp)
    missing = bool(coding.missing_is_term and flags[-1])
    return Condition(coding.column, tuple(terms.tolist()), missing, negated)


def _nominal_variable(attribute: Attribute, coding: Coding) -> Variable:
    shares = np.zeros(len(attribute.values))
    shares[coding.bin_values.astype(np.intp)] = coding.shares
    unseen = tuple(np.flatnonzero(shares == 0).tolist())
    degrees = () if coding.missing_is_term else _round_shares(shares)
    return Variable(attribute, missing_degrees=degrees, unseen=unseen)


def _with_label_shares(variable: Variable, coding: Coding) -> Variable:
    """A missing value belongs to each label as much as the known values do on average."""
    each_label = Rule(tuple(Condition(0, (term,)) for term in range(len(variable.labels))), (1.0,))
    degrees = Engine([variable], [each_label], Reasoning(), 1).degrees(coding.bin_values[:, None])
    shares = (degrees * coding.shares[:, None]).sum(axis=0)
    return replace(variable, missing_degrees=_round_shares(shares))


def _round_shares(shares: Floats) -> tuple[float, ...]:
    """Rounded so that they keep their sum."""
    digits = max(2, ceil(log10(len(shares))) + 1)
    steps = np.diff(np.rint(np.cumsum(shares) * 10**digits), prepend=0)
    return tuple((steps.clip(0, 10**digits) / 10**digits).tolist())


def _partition(centres: Floats, flat_top: float) -> tuple[Label, ...]:
    if not flat_top:
        peaks = _round_points(centres)
        return strong_partition(list(pairwise(peaks)))
    tops = flat_top * np.diff(centres)
    points = _round_points(np.column_stack([centres[:-1] + tops, centres[1:] - tops]).ravel())
    return strong_partition(list(zip(points[::2], points[1::2], strict=True)))


def _round_points(ordered: Floats) -> list[float]:
    points = ordered.tolist()
    gaps = [float("inf"), *np.diff(ordered).tolist(), float("inf")]
    steps = [POINT_PRECISION * min(gaps[index : index + 2]) for index in range(len(points))]
    return [
        round(point, -floor(log10(step))) + 0.0 if step > 0 else point
        for point, step in zip(points, steps, strict=True)
    ]
