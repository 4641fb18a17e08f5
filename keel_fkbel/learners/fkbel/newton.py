"""Newton's method on the rule weights.

The inverse Hessian also foretells what a rule would earn or its loss would cost once the other
weights have adjusted, so most changes are judged without touching the rows.
"""

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.operators import fill
from keel_fkbel.learners.fkbel.fitness import adopt, evaluate
from keel_fkbel.learners.fkbel.loss import take_curvature
from keel_fkbel.learners.fkbel.state import (
    NONE,
    Fit,
    Plan,
    TrainingData,
    Vocabulary,
    Workbench,
    copy_table,
)
from keel_fkbel.learners.fkbel.vectors import dot3, multiply
from keel_fkbel.learners.operators.vectors import copy, dot

LONGEST_STEP = 4.0  # the quadratic model is no guide further than this, in units of score
SETTLED = 0.02  # a foreseen gain that is not worth a pass over the rows


@step
def include(plan: Plan, bench: Workbench, inverse: Floats, slot: int) -> None:
    """Border the inverse Hessian with one more rule."""
    conclusions, curvature = bench.rules.conclusions, bench.curvature
    conclusion, firing = conclusions[slot], bench.firing[slot]
    own, coupled = bench.scratch.lines[0], bench.scratch.lines[1]
    multiply(firing, curvature.own[conclusion], own)
    multiply(firing, curvature.coupling[conclusion], coupled)
    cross, through = bench.scratch.numbers[0, : len(inverse)], bench.scratch.numbers[1]
    for other in range(len(inverse)):
        if inverse[other, other] == 0:
            cross[other] = 0
        elif conclusions[other] == conclusion:
            cross[other] = dot(own, bench.firing[other])
        else:
            coupling = curvature.coupling[conclusions[other]]
            cross[other] = -dot3(coupled, coupling, bench.firing[other])
    whole = dot(own, firing)
    novel = whole
    for other in range(len(inverse)):
        through[other] = dot(inverse[other], cross)
        novel -= through[other] * cross[other]
    through[slot] = -1
    # The floor keeps float32's errors from making a near copy of a rule look like a gain.
    _add_outer(inverse, through, 1 / (max(novel, 1e-4 * whole) + 2 * plan.shrinkage))


@step
def exclude(fit: Fit, slot: int, column: Floats) -> None:
    """Drop a rule, and let the other weights make up for it as far as they can."""
    copy(fit.inverse[slot], column[: len(fit.weights)])
    ratio = fit.weights[slot] / column[slot]
    _add_outer(fit.inverse, column, -1 / column[slot])
    for other in range(len(fit.weights)):
        fit.weights[other] -= ratio * column[other]
        fit.inverse[slot, other] = fit.inverse[other, slot] = 0
    fit.weights[slot] = 0


@step
def saliency(fit: Fit, slot: int) -> float:
    """How much the loss would rise without the rule."""
    return 0.5 * fit.weights[slot] ** 2 / fit.inverse[slot, slot]


@step
def newton_step(fit: Fit, share: float, numbers: Floats) -> float:
    """Move the weights by this share of Newton's step; return the gain that all of it foresees."""
    direction, longest, gain = numbers[0], LONGEST_STEP, 0.0
    for slot in range(len(fit.weights)):
        direction[slot] = dot(fit.inverse[slot], fit.gradient)
        gain += 0.5 * direction[slot] * fit.gradient[slot]
        longest = max(longest, abs(direction[slot]))
    for slot in range(len(fit.weights)):
        fit.weights[slot] += share * LONGEST_STEP / longest * direction[slot]
    return gain


@step
def exclude_negatives(fit: Fit, column: Floats) -> None:
    while True:
        worst = NONE
        for slot in range(len(fit.weights)):
            spent = fit.inverse[slot, slot] != 0 and fit.weights[slot] <= 0
            if spent and (worst < 0 or fit.weights[slot] < fit.weights[worst]):
                worst = slot
        if worst < 0:
            return
        exclude(fit, worst, column)


@step
def start_trial(current: Fit, trial: Fit) -> None:
    copy(current.weights, trial.weights)
    copy(current.gradient, trial.gradient)
    copy_table(current.inverse, trial.inverse)


@step
def refit(words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench) -> float:
    """Take the Hessian afresh and step downhill, as far as it pays. Return the gain."""
    current, trial, numbers = bench.current, bench.trial, bench.scratch.numbers
    before = current.fitness[0]
    take_curvature(data.row_weights, plan.aggregation, current.scores, bench.curvature)
    bench.curvature.fitness[0] = before
    for slot in range(len(current.weights)):
        fill(current.inverse[slot], 0.0)
    for slot in range(len(current.weights)):
        if current.weights[slot] > 0:
            include(plan, bench, current.inverse, slot)
    share = 1.0
    for _ in range(3):
        start_trial(current, trial)
        if newton_step(trial, share, numbers) < SETTLED:
            break
        exclude_negatives(trial, numbers[0])
        if evaluate(words, data, plan, bench, trial) < current.fitness[0]:
            adopt(trial, current)
        else:
            share /= 3
    return before - current.fitness[0]


@step
def _add_outer(matrix: Floats, vector: Floats, factor: float) -> None:
    for line in range(len(matrix)):
        if vector[line] != 0:
            cells, scaled = matrix[line], factor * vector[line]
            for column in range(len(cells)):
                cells[column] += scaled * vector[column]
