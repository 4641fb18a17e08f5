"""Ishibuchi's hybrid genetic learner: rule sets evolve (Pittsburgh), as do rules within a set."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import kernel, step
from keel_fkbel.dataset import Dataset, Floats, Integers
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.operators import ONE, ZERO, add_vote, conjoin, fill
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Reasoning, TNorm, Weighting
from keel_fkbel.learners.baselines.grid import even_variables
from keel_fkbel.learners.baselines.rows import (
    Bits,
    Rows,
    Singles,
    check_memory,
    degree_of,
    find_runs,
    lay_out,
    narrow,
    usable_inputs,
)
from keel_fkbel.learners.baselines.search import clear, copy, dot, mark_errors, run_generations
from keel_fkbel.learners.baselines.weighing import (
    class_sums,
    majority_rule,
    with_rules,
    without_rules,
)
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.operators.certainty import certainty, heaviest
from keel_fkbel.learners.operators.crossover import crossover_mask
from keel_fkbel.learners.operators.kinds import Crossover, RuleWeight
from keel_fkbel.learners.operators.selection import tournament
from keel_fkbel.learners.randomness import Stream, below, streams, uniform
from keel_fkbel.parameters import Settings

LABEL_COUNTS = (2, 3, 4, 5)
DONT_CARE = 0
"""Any other gene is a term's number plus 1."""
RULE_WEIGHT = RuleWeight.PENALIZED_CERTAINTY_FACTOR
IDENTITY, WINNING_RULE = int(Weighting.IDENTITY), int(Aggregation.WINNING_RULE)


class Population(NamedTuple):
    genes: Integers  # [sets, rules, inputs]
    errors: Floats  # [sets]
    parent_genes: Integers
    parent_errors: Floats


class Chances(NamedTuple):
    crossover: float
    dont_care: float
    michigan: float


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
    class_sums: Floats  # [classes]


class Breeding(NamedTuple):
    fitness: Floats  # [rules] minus the weight of the rows that a rule wins rightly
    offspring: Integers  # [rules that a Michigan step replaces, inputs]
    from_mate: NDArray[np.bool_]  # [rules or inputs]
    won: Singles  # [rows]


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
    inputs, classes, size = len(rows.nominal), len(rows.class_start) - 1, len(rows.weights)
    sets, rules = settings["population_size"], settings["rules"] or min(5 * inputs, 50)
    check_memory(8 * sets * rules * inputs)
    genes, errors = np.zeros((sets, rules, inputs), np.int32), np.full(sets, np.inf)
    population = Population(genes, errors, genes.copy(), errors.copy())
    chances = Chances(*(settings[f"{name}_probability"] for name in Chances._fields))
    trial = Trial(
        np.zeros((rules, size), np.float32),
        np.zeros((rules, len(rows.real), 3), np.int32),
        np.zeros(rules, np.int32),
        rows.real.copy(),
        np.zeros(rules, np.int32),
        np.zeros(rules, np.float32),
        np.zeros((classes, size), np.float32),
        np.ones(size, np.float32),
        np.zeros(classes),
    )
    breeding = Breeding(
        np.zeros(rules),
        np.zeros((-(-rules // 5), inputs), np.int32),
        np.zeros(max(rules, inputs), bool),
        np.zeros(size, np.float32),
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
            errors[child] = _evaluate(rows, genes[child], trial)
    for generation in range(len(history)):
        for parent in range(len(genes)):
            _copy(genes[parent], parent_genes[parent])
            parent_errors[parent] = errors[parent]
        elite = _best(errors)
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
            errors[child] = _evaluate(rows, genes[child], trial)
            if uniform(stream) < chances.michigan and errors[child] > 0:
                _michigan(rows, genes[child], chances, trial, breeding, stream)
                errors[child] = _classify(rows, trial)
        history[generation] = errors[_best(errors)]


@step
def _michigan(
    rows: Rows, genes: Integers, chances: Chances, trial: Trial, breeding: Breeding, stream: Stream
) -> None:
    """Replace the worst rules, in turn by one made from a misclassified row and by a child."""
    fitness, offspring = breeding.fitness, breeding.offspring
    _credit_winners(rows, trial, breeding)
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
        worst = heaviest(fitness)
        fitness[worst] = -np.inf
        copy(offspring[child], genes[worst])
        _fire(rows, genes[worst], trial, worst)


@step
def _credit_winners(rows: Rows, trial: Trial, breeding: Breeding) -> None:
    fill(breeding.fitness, 0.0)
    for rule in range(len(trial.weights)):
        for conclusion, start, end in trial.runs[rule, : trial.run_counts[rule]]:
            if conclusion != trial.conclusions[rule]:
                continue
            firing, score = trial.firing[rule, start:end], trial.scores[conclusion, start:end]
            wrong, won, weight = (
                trial.wrong[start:end],
                breeding.won[start:end],
                trial.weights[rule],
            )
            for row in range(len(won)):
                wins = (firing[row] * weight == score[row]) & (score[row] > 0) & (wrong[row] == 0)
                won[row] = ONE if wins else ZERO
                score[row] = ZERO if wins else score[row]  # a twin earns nothing
            breeding.fitness[rule] -= dot(won, rows.weights[start:end])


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
def _evaluate(rows: Rows, genes: Integers, trial: Trial) -> float:
    for rule in range(len(genes)):
        _fire(rows, genes[rule], trial, rule)
    return _classify(rows, trial)


@step
def _fire(rows: Rows, genes: Integers, trial: Trial, rule: int) -> None:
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
def _classify(rows: Rows, trial: Trial) -> float:
    clear(trial.scores)
    for rule in range(len(trial.weights)):
        if trial.weights[rule] > 0:
            for _, start, end in trial.runs[rule, : trial.run_counts[rule]]:
                firing = trial.firing[rule, start:end]
                score = trial.scores[trial.conclusions[rule], start:end]
                add_vote(IDENTITY, WINNING_RULE, firing, trial.weights[rule], score, score)
    return mark_errors(rows, trial.scores, trial.wrong)


@step
def _best(errors: Floats) -> int:
    best = 0
    for index in range(len(errors)):
        if errors[index] < errors[best]:
            best = index
    return best


@step
def _copy(source: Integers, genes: Integers) -> None:
    for rule in range(len(genes)):
        copy(source[rule], genes[rule])
