"""Ishibuchi's hybrid genetic learner: rule sets evolve (Pittsburgh), as do rules within a set."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import kernel, step
from keel_fkbel.dataset import Dataset, Floats, Integers
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.operators import ONE, fill
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Reasoning
from keel_fkbel.learners.baselines.grid import even_variables
from keel_fkbel.learners.baselines.rows import (
    Rows,
    Singles,
    check_memory,
    degree_of,
    lay_out,
    usable_inputs,
)
from keel_fkbel.learners.baselines.rule_sets import (
    DONT_CARE,
    RULE_WEIGHT,
    Trial,
    classify,
    credit_winners,
    evaluate,
    fire,
    room_for_trial,
)
from keel_fkbel.learners.baselines.search import run_generations
from keel_fkbel.learners.baselines.weighing import (
    class_sums,
    majority_rule,
    with_rules,
    without_rules,
)
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.operators.crossover import crossover_mask
from keel_fkbel.learners.operators.kinds import Crossover
from keel_fkbel.learners.operators.selection import tournament
from keel_fkbel.learners.operators.vectors import copy
from keel_fkbel.learners.randomness import Stream, below, streams, uniform
from keel_fkbel.parameters import Settings

LABEL_COUNTS = (2, 3, 4, 5)


class Population(NamedTuple):
    genes: Integers  # [sets, rules, inputs]
    errors: Floats  # [sets]
    parent_genes: Integers
    parent_errors: Floats


class Chances(NamedTuple):
    crossover: float
    dont_care: float
    michigan: float


class Breeding(NamedTuple):
    fitness: Floats  # [rules]
    offspring: Integers  # [rules that a Michigan step replaces, inputs]
    from_mate: NDArray[np.bool_]  # [rules or inputs]


def learn(dataset: Dataset, settings: Settings, context: FitContext) -> KnowledgeBase:
    variables = even_variables(dataset, LABEL_COUNTS)
    base = without_rules(dataset, variables, Reasoning(aggregation=Aggregation.WINNING_RULE))
    inputs = usable_inputs(variables)
    if not inputs:
        return majority_rule(base)
    genes, history = _search(lay_out(dataset, variables), settings, context)
    antecedents = [
        tuple(
            Condition(index, (terms[gene - 1],))
            for (index, terms), gene in zip(inputs.items(), rule, strict=True)
            if gene != DONT_CARE
        )
        for rule in dict.fromkeys(map(tuple, genes.tolist()))
    ]
    sums = class_sums(base, antecedents, dataset)
    model = with_rules(base, antecedents, sums.argmax(axis=1), sums, RULE_WEIGHT)
    return replace(model, history=history)


def _search(
    rows: Rows, settings: Settings, context: FitContext
) -> tuple[Integers, tuple[float, ...]]:
    """The best rule set's genes, and the history of its training error."""
    inputs = len(rows.nominal)
    sets, rules = settings["population_size"], settings["rules"] or min(5 * inputs, 50)
    check_memory(8 * sets * rules * inputs)
    genes, errors = np.zeros((sets, rules, inputs), np.int32), np.full(sets, np.inf)
    population = Population(genes, errors, genes.copy(), errors.copy())
    chances = Chances(*(settings[f"{name}_probability"] for name in Chances._fields))
    trial = room_for_trial(rows, rules)
    breeding = Breeding(
        np.zeros(rules),
        np.zeros((-(-rules // 5), inputs), np.int32),
        np.zeros(max(rules, inputs), bool),
    )
    stream = streams(settings["seed"], 1)[0]
    history = run_generations(
        lambda history: _evolve(rows, population, chances, trial, breeding, stream, history),
        settings["generations"],
        context.progress,
    )
    return genes[errors.argmin()], history


@kernel
def _evolve(
    rows: Rows,
    population: Population,
    chances: Chances,
    trial: Trial,
    breeding: Breeding,
    stream: Stream,
    history: Floats,
) -> None:
    genes, errors, parent_genes, parent_errors = population
    if errors[0] == np.inf:
        for child in range(len(genes)):
            fill(trial.wrong, ONE)
            for rule in genes[child]:
                _seed(rows, rule, trial.wrong, chances.dont_care, stream)
            errors[child] = evaluate(rows, genes[child], trial)
    for generation in range(len(history)):
        for parent in range(len(genes)):
            _copy(genes[parent], parent_genes[parent])
            parent_errors[parent] = errors[parent]
        elite = errors.argmin()
        if errors[elite] == 0:
            return
        _copy(parent_genes[elite], genes[0])
        errors[0] = parent_errors[elite]
        for child in range(1, len(genes)):
            from_mate = breeding.from_mate[: genes.shape[1]]
            parent, mate = _couple(parent_errors, chances.crossover, from_mate, stream)
            for rule in range(len(from_mate)):
                source = parent_genes[mate if from_mate[rule] else parent, rule]
                _mutate(rows, source, genes[child, rule], stream)
            errors[child] = evaluate(rows, genes[child], trial)
            if uniform(stream) < chances.michigan and errors[child] > 0:
                _michigan(rows, genes[child], chances, trial, breeding, stream)
                errors[child] = classify(rows, trial)
        history[generation] = errors[errors.argmin()]


@step
def _michigan(
    rows: Rows, genes: Integers, chances: Chances, trial: Trial, breeding: Breeding, stream: Stream
) -> None:
    """Replace the worst rules, in turn by one made from a misclassified row and by a child."""
    fitness, offspring = breeding.fitness, breeding.offspring
    credit_winners(rows, trial, fitness)
    for child in range(len(offspring)):
        if child % 2 == 0:
            _seed(rows, offspring[child], trial.wrong, chances.dont_care, stream)
        else:
            from_mate = breeding.from_mate[: genes.shape[1]]
            parent, mate = _couple(fitness, chances.crossover, from_mate, stream)
            for gene in range(len(from_mate)):
                offspring[child, gene] = genes[mate if from_mate[gene] else parent, gene]
            _mutate(rows, offspring[child], offspring[child], stream)
    for child in range(len(offspring)):
        worst = int(fitness.argmax())
        fitness[worst] = -np.inf
        copy(offspring[child], genes[worst])
        fire(rows, genes[worst], trial, worst)


@step
def _couple(
    fitness: Floats, crossover: float, from_mate: NDArray[np.bool_], stream: Stream
) -> tuple[int, int]:
    """Two parents, the same one twice if there is no crossover, and the mask that mixes them."""
    parent = tournament(fitness, stream, 2)
    crossover_mask(Crossover.UNIFORM.value, from_mate, stream)
    return parent, tournament(fitness, stream, 2) if uniform(stream) < crossover else parent


@step
def _mutate(rows: Rows, source: Integers, rule: Integers, stream: Stream) -> None:
    """Copy a rule, with one gene changed on average."""
    for gene in range(len(rule)):
        rule[gene] = source[gene]
        if uniform(stream) * len(rule) < 1:
            other = below(stream, rows.term_count[gene])
            rule[gene] = other + (other >= rule[gene])


@step
def _seed(rows: Rows, rule: Integers, marks: Singles, dont_care: float, stream: Stream) -> None:
    """Make a rule from a marked row, drawing labels in proportion to their degrees."""
    row = below(stream, len(marks))
    while marks[row] * rows.weights[row] == 0:
        row = below(stream, len(marks))
    for gene in range(len(rule)):
        rule[gene] = DONT_CARE
        if uniform(stream) >= dont_care:
            total = 0.0
            for term in range(rows.term_count[gene]):
                degree = degree_of(rows, gene, term, row)
                total += degree
                if degree > 0 and uniform(stream) * total < degree:
                    rule[gene] = term + 1


@step
def _copy(source: Integers, genes: Integers) -> None:
    for rule in range(len(genes)):
        copy(source[rule], genes[rule])
