"""GP-COACH's rules, and the operators that breed them.

A rule is one bool for each term of each input. An input with no term set is left out, and none
has all of its terms set.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Integers
from keel_fkbel.learners.baselines.rows import Rows, degree_of
from keel_fkbel.learners.operators.vectors import copy
from keel_fkbel.learners.randomness import Stream, below, uniform

Terms = NDArray[np.bool_]


class Grammar(NamedTuple):
    term_start: Integers  # [inputs + 1]
    nominal: NDArray[np.bool_]  # [inputs]


@step
def span(grammar: Grammar, variable: int) -> slice:
    """Where a rule keeps an input's terms."""
    return slice(grammar.term_start[variable], grammar.term_start[variable + 1])


@step
def count(terms: Terms) -> int:
    total = 0
    for term in range(len(terms)):
        total += terms[term]
    return total


@step
def variable_count(grammar: Grammar, rule: Terms) -> int:
    total = 0
    for variable in range(len(grammar.nominal)):
        total += count(rule[span(grammar, variable)]) > 0
    return total


@step
def make_random(grammar: Grammar, rule: Terms, stream: Stream) -> None:
    _empty(rule)
    inputs = len(grammar.nominal)
    for _ in range(1 + below(stream, inputs)):
        _randomise(rule[span(grammar, below(stream, inputs))], stream)


@step
def make_from_row(grammar: Grammar, rule: Terms, rows: Rows, row: int) -> None:
    """Chi's rule: the best term of each input that the row has a value for."""
    _empty(rule)
    for variable in range(len(grammar.nominal)):
        terms = rule[span(grammar, variable)]
        best = 0
        for term in range(len(terms)):
            if degree_of(rows, variable, term, row) > degree_of(rows, variable, best, row):
                best = term
        terms[best] = degree_of(rows, variable, best, row) > 0


@step
def merge_conditions(grammar: Grammar, rule: Terms, mate: Terms, stream: Stream) -> None:
    """Keep some of the rule's conditions and add some of the mate's."""
    for variable in range(len(grammar.nominal)):
        terms, mates = rule[span(grammar, variable)], mate[span(grammar, variable)]
        draw = below(stream, 4)
        keeps, takes = draw % 2 == 1, draw >= 2
        for term in range(len(terms)):
            terms[term] = (keeps & terms[term]) | (takes & mates[term])
        if count(terms) == len(terms):
            _empty(terms)


@step
def take_labels(grammar: Grammar, rule: Terms, mate: Terms, stream: Stream) -> None:
    """Put one of the mate's sets of labels on one of the rule's variables."""
    source, target = _pick(grammar, mate, True, stream), _pick(grammar, rule, True, stream)
    if source >= 0:
        if target < 0 or grammar.nominal[source] or grammar.nominal[target]:
            target = source  # a nominal's values mean nothing to another input
        copy(mate[span(grammar, source)], rule[span(grammar, target)])


@step
def mutate(grammar: Grammar, rule: Terms, stream: Stream) -> None:
    """Add, remove or swap one label."""
    variable = _pick(grammar, rule, True, stream)
    if variable < 0:
        return
    terms = rule[span(grammar, variable)]
    size = count(terms)
    held = _find(terms, True, below(stream, size))
    spare = _find(terms, False, below(stream, len(terms) - size))
    change = below(stream, 3) - 1
    while not 0 < size + change < len(terms):
        change = below(stream, 3) - 1
    terms[held], terms[spare] = change > 0, change >= 0


@step
def insert_condition(grammar: Grammar, rule: Terms, stream: Stream) -> None:
    variable = _pick(grammar, rule, False, stream)
    if variable >= 0:
        _randomise(rule[span(grammar, variable)], stream)


@step
def drop_condition(grammar: Grammar, rule: Terms, stream: Stream) -> None:
    variable = _pick(grammar, rule, True, stream)
    if variable >= 0:
        _empty(rule[span(grammar, variable)])


@step
def _pick(grammar: Grammar, rule: Terms, used: bool, stream: Stream) -> int:
    """A random input that the rule uses, or that it does not; -1 if there is none."""
    picked, candidates = -1, 0
    for variable in range(len(grammar.nominal)):
        if (count(rule[span(grammar, variable)]) > 0) == used:
            candidates += 1
            picked = variable if below(stream, candidates) == 0 else picked
    return picked


@step
def _find(terms: Terms, value: bool, skipped: int) -> int:
    term = -1
    while skipped >= 0:
        term += 1
        skipped -= terms[term] == value
    return term


@step
def _randomise(terms: Terms, stream: Stream) -> None:
    while True:
        for term in range(len(terms)):
            terms[term] = uniform(stream) < 0.5
        if 0 < count(terms) < len(terms):
            return


@step
def _empty(terms: Terms) -> None:
    for term in range(len(terms)):
        terms[term] = False
