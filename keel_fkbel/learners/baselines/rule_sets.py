"""How FH-GBML scores a rule set, and each rule within it."""

from typing import NamedTuple

import numpy as np

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.fuzzy.operators import ONE, ZERO, add_vote, conjoin, fill
from keel_fkbel.fuzzy.rules import Aggregation, TNorm, Weighting
from keel_fkbel.learners.baselines.rows import Bits, Rows, Singles, find_runs, narrow
from keel_fkbel.learners.baselines.search import mark_errors
from keel_fkbel.learners.operators.certainty import certainty, heaviest
from keel_fkbel.learners.operators.kinds import RuleWeight
from keel_fkbel.learners.operators.vectors import clear, copy, dot

DONT_CARE = 0
"""Any other gene is a term's number plus 1."""
RULE_WEIGHT = RuleWeight.PENALIZED_CERTAINTY_FACTOR
IDENTITY, WINNING_RULE = int(Weighting.IDENTITY), int(Aggregation.WINNING_RULE)


class Trial(NamedTuple):
    """The rule set under evaluation."""

    firing: Singles  # [rules, rows], only within a rule's runs
    runs: Integers  # [rules, blocks, 3]
    run_counts: Integers  # [rules]
    reach: Bits  # [blocks]
    conclusions: Integers  # [rules]
    weights: Singles  # [rules]
    scores: Singles  # [classes, rows]
    wrong: Singles  # [rows]
    won: Singles  # [rows]
    class_sums: Floats  # [classes]


def room_for_trial(rows: Rows, rules: int) -> Trial:
    classes, size = len(rows.class_start) - 1, len(rows.weights)
    return Trial(
        np.zeros((rules, size), np.float32),
        np.zeros((rules, len(rows.real), 3), np.int32),
        np.zeros(rules, np.int32),
        rows.real.copy(),
        np.zeros(rules, np.int32),
        np.zeros(rules, np.float32),
        np.zeros((classes, size), np.float32),
        np.zeros(size, np.float32),
        np.zeros(size, np.float32),
        np.zeros(classes),
    )


@step
def evaluate(rows: Rows, genes: Integers, trial: Trial) -> float:
    """The training error of a rule set [rules, inputs]."""
    for rule in range(len(genes)):
        fire(rows, genes[rule], trial, rule)
    return classify(rows, trial)


@step
def fire(rows: Rows, genes: Integers, trial: Trial, rule: int) -> None:
    """Work out a rule's firing, class and weight."""
    copy(rows.real, trial.reach)
    for variable in range(len(genes)):
        if genes[variable] != DONT_CARE:
            label = 0 if rows.nominal[variable] else genes[variable] - 1
            narrow(trial.reach, rows.reach[rows.first_line[variable] + label])
    trial.run_counts[rule] = find_runs(rows.class_start, trial.reach, trial.runs[rule])
    fill(trial.class_sums, 0.0)
    for conclusion, start, end in trial.runs[rule, : trial.run_counts[rule]]:
        firing = trial.firing[rule, start:end]
        fill(firing, ONE)
        for variable in range(len(genes)):
            gene, first = genes[variable], rows.first_line[variable]
            if gene != DONT_CARE and rows.nominal[variable]:
                terms, wanted = rows.lines[first, start:end], np.float32(gene)
                for row in range(len(firing)):
                    firing[row] *= ONE if terms[row] == wanted else ZERO
            elif gene != DONT_CARE:
                conjoin(TNorm.PRODUCT.value, firing, rows.lines[first + gene - 1, start:end])
        trial.class_sums[conclusion] += dot(firing, rows.weights[start:end])
    trial.conclusions[rule] = heaviest(trial.class_sums)
    trial.weights[rule] = certainty(RULE_WEIGHT.value, trial.class_sums, trial.conclusions[rule])


@step
def classify(rows: Rows, trial: Trial) -> float:
    """The training error of the rules as last fired."""
    clear(trial.scores)
    for rule in range(len(trial.weights)):
        if trial.weights[rule] > 0:
            for _, start, end in trial.runs[rule, : trial.run_counts[rule]]:
                firing = trial.firing[rule, start:end]
                score = trial.scores[trial.conclusions[rule], start:end]
                add_vote(IDENTITY, WINNING_RULE, firing, trial.weights[rule], score, score)
    return mark_errors(rows, trial.scores, trial.wrong)


@step
def credit_winners(rows: Rows, trial: Trial, fitness: Floats) -> None:
    """Set `fitness` [rules] to minus the weight of the rows won rightly. Spoils the scores."""
    fill(fitness, 0.0)
    for rule in range(len(trial.weights)):
        weight = trial.weights[rule]
        for conclusion, start, end in trial.runs[rule, : trial.run_counts[rule]]:
            if conclusion != trial.conclusions[rule]:
                continue
            firing, score = trial.firing[rule, start:end], trial.scores[conclusion, start:end]
            wrong, won = trial.wrong[start:end], trial.won[start:end]
            for row in range(len(won)):
                wins = (firing[row] * weight == score[row]) & (score[row] > 0) & (wrong[row] == 0)
                won[row] = ONE if wins else ZERO
                score[row] = ZERO if wins else score[row]  # a twin earns nothing
            fitness[rule] -= dot(won, rows.weights[start:end])
