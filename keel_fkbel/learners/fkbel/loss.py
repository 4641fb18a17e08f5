"""From firing to scores to loss: the piece of the search that depends on the reasoning method.

Scores become probabilities by softmax or, for similarity, as shares of their sum.
"""

import numpy as np

from keel_fkbel.compiled import outline, step, vector_step
from keel_fkbel.fuzzy.operators import ONE, ZERO, add_vote, fill
from keel_fkbel.fuzzy.rules import Aggregation
from keel_fkbel.learners.fkbel.kinds import Fitness
from keel_fkbel.learners.fkbel.state import (
    Curvature,
    Fit,
    Plan,
    Singles,
    TrainingData,
    Workbench,
)
from keel_fkbel.learners.fkbel.vectors import exp, log, single

SIMILARITY_FLOOR = single(0.02)  # added to both sums, so that their ratio is always defined


@outline
def measure_loss(data: TrainingData, plan: Plan, bench: Workbench, fit: Fit) -> float:
    """The loss of the fit's weights. Fills in its scores and residuals."""
    lines = bench.scratch.lines
    for conclusion in range(len(fit.scores)):
        score = fit.scores[conclusion]
        fill(score, ZERO)
        if plan.aggregation == Aggregation.MEAN.value:
            fill(lines[0], ZERO)
        for slot in range(len(fit.weights)):
            weight = single(fit.weights[slot] * bench.rules.degrees[slot, conclusion])
            if weight != 0:
                firing = bench.firing[slot]
                add_vote(plan.weighting, plan.aggregation, firing, weight, score, lines[0])
    if plan.aggregation == Aggregation.SIMILARITY.value:
        return _ratio_loss(data, fit.scores, fit.residuals)
    counts_errors = plan.fitness == Fitness.ACCURACY.value
    errors = count_errors(data, plan, fit.scores, lines) if counts_errors else 0.0
    _highest(fit.scores, lines[0])
    log_loss = _softmax_loss(data, single(plan.scale), fit.scores, fit.residuals, lines)
    return errors if counts_errors else log_loss


@vector_step
def take_curvature(
    row_weights: Singles, aggregation: int, scores: Singles, curvature: Curvature
) -> None:
    """The expected second derivatives of the loss, which no data can make indefinite."""
    for conclusion in range(len(scores)):
        own, coupling = curvature.own[conclusion], curvature.coupling[conclusion]
        score = scores[conclusion]
        if aggregation == Aggregation.SIMILARITY.value:
            other = scores[1 - conclusion]
            for row in range(len(score)):
                coupling[row] = np.sqrt(row_weights[row]) / (score[row] + other[row])
                own[row] = coupling[row] * coupling[row] * other[row] / score[row]
        else:
            for row in range(len(score)):
                coupling[row] = np.sqrt(row_weights[row]) * score[row]
                own[row] = row_weights[row] * score[row] * (ONE - score[row])


@step
def _highest(scores: Singles, highest: Singles) -> None:
    fill(highest, single(-1e30))
    for conclusion in range(len(scores)):
        score = scores[conclusion]
        for row in range(len(score)):
            highest[row] = score[row] if score[row] > highest[row] else highest[row]


@vector_step
def _softmax_loss(
    data: TrainingData, scale: float, scores: Singles, residuals: Singles, lines: Singles
) -> float:
    highest, total, weights = lines[0], lines[1], data.row_weights
    fill(total, ZERO)
    loss = ZERO
    for conclusion in range(len(scores)):
        score, target = scores[conclusion], data.targets[conclusion]
        for row in range(len(score)):
            lead = scale * (score[row] - highest[row])
            loss -= target[row] * lead
            score[row] = exp(lead)
            total[row] += score[row]
    for row in range(len(total)):
        loss += weights[row] * log(total[row])
        total[row] = ONE / total[row]
    for conclusion in range(len(scores)):
        score, target, residual = (
            scores[conclusion],
            data.targets[conclusion],
            residuals[conclusion],
        )
        for row in range(len(score)):
            score[row] *= total[row]
            residual[row] = target[row] - weights[row] * score[row]
    return loss


@vector_step
def _ratio_loss(data: TrainingData, scores: Singles, residuals: Singles) -> float:
    unlike, like, loss = scores[0], scores[1], ZERO
    for row in range(len(like)):
        unlike[row] += SIMILARITY_FLOOR
        like[row] += SIMILARITY_FLOOR
    for conclusion in range(2):
        score, target, residual = (
            scores[conclusion],
            data.targets[conclusion],
            residuals[conclusion],
        )
        for row in range(len(score)):
            total = unlike[row] + like[row]
            loss -= target[row] * log(score[row] / total)
            residual[row] = target[row] / score[row] - data.row_weights[row] / total
    return loss


@vector_step
def count_errors(data: TrainingData, plan: Plan, scores: Singles, lines: Singles) -> float:
    """The weight of the rows that inference would get wrong."""
    highest, hits = lines[0], lines[1]
    _highest(scores, highest)
    for conclusion in range(len(scores) - 1, -1, -1):
        score, target = scores[conclusion], data.targets[conclusion]
        for row in range(len(score)):
            hits[row] = target[row] if score[row] >= highest[row] else hits[row]
    errors, default = ZERO, data.targets[plan.default_class]
    for row in range(len(hits)):
        errors += data.row_weights[row] - (hits[row] if highest[row] > 0 else default[row])
    return errors
