"""How strongly one of GP-COACH's rules fires on the training rows."""

from typing import NamedTuple

import numpy as np

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Integers
from keel_fkbel.fuzzy.operators import ONE, ZERO, conjoin, fill, t_conorm
from keel_fkbel.learners.baselines.dnf_rules import Grammar, Terms, count, span
from keel_fkbel.learners.baselines.rows import LONGEST_RUN, Bits, Rows, Singles, find_runs, narrow
from keel_fkbel.learners.operators.vectors import copy


class Firing(NamedTuple):
    degrees: Singles  # [rows], only within the runs
    runs: Integers  # [blocks, 3]
    used: Integers  # [inputs] those of the rule come first
    union: Singles  # [LONGEST_RUN]
    reach: Bits  # [2, blocks] of the rule, and of one condition


def room_for_firing(rows: Rows) -> Firing:
    return Firing(
        np.zeros(len(rows.weights), np.float32),
        np.zeros((len(rows.real), 3), np.int32),
        np.zeros(len(rows.nominal), np.int32),
        np.zeros(LONGEST_RUN, np.float32),
        np.zeros((2, len(rows.real)), np.uint64),
    )


@step
def fire(rows: Rows, grammar: Grammar, rule: Terms, t_norm: int, firing: Firing) -> int:
    """Work out the rule's runs and its degrees on them; return the number of runs."""
    used = firing.used[: _find_reach(rows, grammar, rule, firing)]
    run_count = find_runs(rows.class_start, firing.reach[0], firing.runs)
    for _, start, end in firing.runs[:run_count]:
        degrees, union = firing.degrees[start:end], firing.union[: end - start]
        fill(degrees, ONE)
        for variable in used:
            terms, first = rule[span(grammar, variable)], rows.first_line[variable]
            if rows.nominal[variable]:
                line = rows.lines[first, start:end]
                for row in range(len(union)):
                    union[row] = (line[row] > 0) & terms[np.uint32(max(line[row] - ONE, ZERO))]
            else:
                fill(union, ZERO)
                for term in range(len(terms)):
                    if terms[term]:
                        line = rows.lines[first + term, start:end]
                        for row in range(len(union)):  # a t-norm's dual has its number
                            union[row] = t_conorm(t_norm, union[row], line[row])
            conjoin(t_norm, degrees, union)
    return run_count


@step
def _find_reach(rows: Rows, grammar: Grammar, rule: Terms, firing: Firing) -> int:
    """Note the inputs that the rule uses and the rows that it can fire on; count the inputs."""
    reach, either, used = firing.reach[0], firing.reach[1], 0
    copy(rows.real, reach)
    for variable in range(len(rows.nominal)):
        terms = rule[span(grammar, variable)]
        if not count(terms):
            continue
        firing.used[used] = variable
        used += 1
        if not rows.nominal[variable]:
            fill(either, 0)
            for term in range(len(terms)):
                if terms[term]:
                    reached = rows.reach[rows.first_line[variable] + term]
                    for block in range(len(either)):
                        either[block] |= reached[block]
            narrow(reach, either)
    return used
