"""Evaluation: the loss, plus what the rules, their weights and the labels' moves cost."""

import math

from keel_fkbel.compiled import step
from keel_fkbel.learners.fkbel.loss import measure_loss
from keel_fkbel.learners.fkbel.state import (
    Fit,
    Plan,
    Rules,
    TrainingData,
    Vocabulary,
    Workbench,
    copy_table,
)
from keel_fkbel.learners.operators.vectors import copy, dot

SUBSET_COST = 0.5  # for each nat that it takes to name the subset: about what luck would earn


@step
def evaluate(
    words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, fit: Fit
) -> float:
    """The fitness of the bench's rules and labels under the fit's weights. Lower is better."""
    rules, fitness = bench.rules, measure_loss(data, plan, bench, fit)
    for slot in range(len(fit.weights)):
        weight = fit.weights[slot]
        fit.gradient[slot] = 0
        if weight > 0:
            fitness += rule_cost(words, plan, rules, slot) + plan.shrinkage * weight * weight
            if plan.newton:
                pull = dot(bench.firing[slot], fit.residuals[rules.conclusions[slot]])
                fit.gradient[slot] = pull - 2 * plan.shrinkage * weight
    for variable in range(len(bench.displacements)):
        for displacement in bench.displacements[variable]:
            fitness += plan.displacement_cost * displacement * displacement
    fit.fitness[0] = fitness
    return fitness


@step
def rule_cost(words: Vocabulary, plan: Plan, rules: Rules, slot: int) -> float:
    cost = plan.rule_cost
    for place in range(rules.lengths[slot]):
        variable, chosen = rules.variables[slot, place], 0
        cost += plan.condition_cost
        if not words.label_count[variable]:
            for term in range(words.term_count[variable]):
                chosen += rules.terms[slot, place, term]
            cost += subset_cost(words.term_count[variable], chosen)
    return cost


@step
def subset_cost(offered: int, chosen: int) -> float:
    """The extra for picking several values: with many to choose from, some subset fits by luck."""
    ways = (
        math.lgamma(offered + 1.0) - math.lgamma(chosen + 1.0) - math.lgamma(offered - chosen + 1.0)
    )
    return SUBSET_COST * max(ways - math.log(offered), 0.0)


@step
def adopt(trial: Fit, current: Fit) -> None:
    copy(trial.weights, current.weights)
    copy(trial.gradient, current.gradient)
    copy_table(trial.inverse, current.inverse)
    copy_table(trial.scores, current.scores)
    copy_table(trial.residuals, current.residuals)
    current.fitness[0] = trial.fitness[0]
