"""GP-COACH's generations, in which rules live only while they hold a training row.

A row belongs to the fittest rule of its class that fires on it, so its holder only ever gets
fitter. Hence a child need only challenge the holders, and a rule that was tried before can be
skipped: it holds its rows already, or would lose again.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import kernel, step
from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.fuzzy.operators import ONE, ZERO, add_vote, conjoin, fill
from keel_fkbel.fuzzy.rules import Weighting
from keel_fkbel.learners.baselines.dnf_firing import Firing, fire
from keel_fkbel.learners.baselines.dnf_rules import (
    Grammar,
    Terms,
    count,
    drop_condition,
    insert_condition,
    make_from_row,
    make_random,
    merge_conditions,
    mutate,
    take_labels,
    variable_count,
)
from keel_fkbel.learners.baselines.rows import Rows, Singles
from keel_fkbel.learners.baselines.search import mark_errors
from keel_fkbel.learners.operators.certainty import certainty
from keel_fkbel.learners.operators.kinds import RuleWeight
from keel_fkbel.learners.operators.selection import tournament
from keel_fkbel.learners.operators.vectors import clear, copy, dot
from keel_fkbel.learners.randomness import Stream, below, uniform

NOBODY = -1
LABEL_COST = 1e-10  # between equally fit rules, the shorter wins


class Rules(NamedTuple):
    """A population. Its rules are the first `size[0]` of each array."""

    terms: Terms  # [capacity, terms]
    conclusions: Integers
    secondary: NDArray[np.bool_]
    fitness: Floats  # minus the raw fitness
    weights: Singles
    size: Integers  # [1]
    cost: Floats  # [1] what the global fitness lacks of its maximum


class Tokens(NamedTuple):
    holder: Integers  # [rows]
    bar: Floats  # [rows] the holder's fitness
    new_place: Integers  # [capacity]
    tried: NDArray[np.uint64]  # a hash table, which forgets a rule when another takes its place
    order: Integers  # the real rows, shuffled


class Tally(NamedTuple):
    marks: Singles  # [rows]
    scores: Singles  # [classes, rows]
    votes: Singles  # [classes, rows]
    class_sums: Floats  # [classes]


class Options(NamedTuple):
    t_norm: int
    rule_weight: int
    aggregation: int
    initial_rules: int
    alpha: float
    tournament_size: int
    operator_ends: tuple[float, ...]  # running shares of crossover, mutation and insertion
    prices: tuple[float, ...]  # of the error rate, and of each variable, label and rule
    class_totals: Floats
    classes: Integers  # those with rows


class Arena(NamedTuple):
    rows: Rows
    grammar: Grammar
    options: Options
    tokens: Tokens
    firing: Firing
    tally: Tally


@kernel
def evolve(arena: Arena, rules: Rules, best: Rules, stream: Stream, history: Floats) -> None:
    changed = rules.size[0] == 0
    if changed:
        _start(arena, rules, stream)
    for generation in range(len(history)):
        parents = rules.size[0]
        for _ in range(parents):
            child = rules.size[0]
            _breed(arena.grammar, arena.options, rules, parents, stream)
            is_new = _note_tried(arena.tokens.tried, rules.terms[child], rules.conclusions[child])
            if is_new and count(rules.terms[child]) and _compete(arena, rules, child):
                rules.size[0] += 1
                changed = True
        if changed:
            _cover_the_rest(arena, rules)
            _bury(arena.tokens, rules)
            rules.cost[0] = _cost(arena, rules)
            if rules.cost[0] < best.cost[0]:
                best.size[0], best.cost[0] = rules.size[0], rules.cost[0]
                for rule in range(rules.size[0]):
                    _move(rules, rule, best, rule)
        changed = False
        history[generation] = best.cost[0]


@step
def _start(arena: Arena, rules: Rules, stream: Stream) -> None:
    classes = arena.options.classes
    rules.size[0] = arena.options.initial_rules
    for rule in range(rules.size[0]):
        make_random(arena.grammar, rules.terms[rule], stream)
        rules.conclusions[rule] = classes[below(stream, len(classes))]
        _compete(arena, rules, rule)


@step
def _breed(grammar: Grammar, options: Options, rules: Rules, parents: int, stream: Stream) -> None:
    """Put a child after the last rule."""
    child = rules.size[0]
    parent = tournament(rules.fitness[:parents], stream, options.tournament_size)
    mate, operator = below(stream, parents), uniform(stream)
    crossover_end, mutation_end, insertion_end = options.operator_ends
    if operator < crossover_end and uniform(stream) < 0.5:
        parent, mate = mate, parent
    terms = rules.terms[child]
    copy(rules.terms[parent], terms)
    rules.conclusions[child], rules.secondary[child] = rules.conclusions[parent], False
    if operator < crossover_end:
        if below(stream, len(grammar.nominal) + 1) == 0:
            rules.conclusions[child] = rules.conclusions[mate]
        elif uniform(stream) < 0.5:
            merge_conditions(grammar, terms, rules.terms[mate], stream)
        else:
            take_labels(grammar, terms, rules.terms[mate], stream)
    elif operator < mutation_end:
        mutate(grammar, terms, stream)
    elif operator < insertion_end:
        insert_condition(grammar, terms, stream)
    else:
        drop_condition(grammar, terms, stream)


@step
def _note_tried(tried: NDArray[np.uint64], terms: Terms, conclusion: int) -> bool:
    """Whether the rule is new. The hash is FNV-1a of the class and the terms' places."""
    key = np.uint64(0xCBF29CE484222325) ^ (np.uint64(conclusion) << np.uint64(32))
    for term in range(len(terms)):
        mixed = (key ^ np.uint64(term + 1)) * np.uint64(0x100000001B3)
        key = mixed if terms[term] else key
    place = key % np.uint64(len(tried))
    is_new = bool(tried[place] != key)
    tried[place] = key
    return is_new


@step
def _compete(arena: Arena, rules: Rules, rule: int) -> bool:
    """Score a rule and give it the rows that it wins. Returns whether there are any."""
    rows, grammar, options, tokens, firing, tally = arena
    conclusion, sums = rules.conclusions[rule], tally.class_sums
    runs = firing.runs[: fire(rows, grammar, rules.terms[rule], options.t_norm, firing)]
    fill(sums, 0.0)
    for owner, start, end in runs:
        sums[owner] += dot(firing.degrees[start:end], rows.weights[start:end])
    confidence = certainty(RuleWeight.CERTAINTY_FACTOR.value, sums, conclusion)
    support = sums[conclusion] / options.class_totals[conclusion]
    raw_fitness = options.alpha * confidence + (1 - options.alpha) * support
    fitness = LABEL_COST * count(rules.terms[rule]) - raw_fitness
    rules.fitness[rule] = fitness
    rules.weights[rule] = certainty(options.rule_weight, sums, conclusion)
    won = False
    for owner, start, end in runs:
        degrees, bar = firing.degrees[start:end], tokens.bar[start:end]
        if owner == conclusion and _any_won(degrees, bar, fitness):
            won = True
            for row in range(len(degrees)):
                if degrees[row] > 0 and fitness < bar[row]:
                    tokens.holder[start + row], bar[row] = rule, fitness
    return won


@step
def _any_won(degrees: Singles, bar: Floats, fitness: float) -> bool:
    won = False
    for row in range(len(degrees)):
        won |= (degrees[row] > 0) & (fitness < bar[row])
    return won


@step
def _cover_the_rest(arena: Arena, rules: Rules) -> None:
    """Give each row that has no holder a secondary rule."""
    holder = arena.tokens.holder
    for row in arena.tokens.order:
        if holder[row] == NOBODY:
            rule, conclusion = rules.size[0], 0
            while row >= arena.rows.class_start[conclusion + 1]:
                conclusion += 1
            make_from_row(arena.grammar, rules.terms[rule], arena.rows, row)
            rules.conclusions[rule], rules.secondary[rule] = conclusion, True
            _compete(arena, rules, rule)
            holder[row] = rule  # even if a product of very many degrees came to 0
            rules.size[0] += 1


@step
def _bury(tokens: Tokens, rules: Rules) -> None:
    """Remove the rules that hold no row."""
    new_place = tokens.new_place[: rules.size[0]]
    fill(new_place, NOBODY)
    for row in tokens.order:
        new_place[tokens.holder[row]] = 0
    rules.size[0] = 0
    for rule in range(len(new_place)):
        if new_place[rule] != NOBODY:
            new_place[rule] = rules.size[0]
            _move(rules, rule, rules, rules.size[0])
            rules.size[0] += 1
    for row in tokens.order:
        tokens.holder[row] = new_place[tokens.holder[row]]


@step
def _cost(arena: Arena, rules: Rules) -> float:
    size, variables, labels = rules.size[0], 0, 0
    for rule in range(size):
        variables += variable_count(arena.grammar, rules.terms[rule])
        labels += count(rules.terms[rule])
    per_error, per_variable, per_label, per_rule = arena.options.prices
    return float(
        per_error * _error_rate(arena, rules)
        + per_variable * max(variables / size - 1, 0)
        + per_label * max(labels / size - 1, 0)
        + per_rule * (size - len(arena.options.classes))
    )


@step
def _error_rate(arena: Arena, rules: Rules) -> float:
    rows, grammar, options, _, firing, (consulted, scores, votes, _) = arena
    clear(scores)
    clear(votes)
    fill(consulted, ONE)
    for secondary in range(2):
        for rule in range(rules.size[0]):
            if rules.secondary[rule] != secondary or rules.weights[rule] <= 0:
                continue
            conclusion = rules.conclusions[rule]
            run_count = fire(rows, grammar, rules.terms[rule], options.t_norm, firing)
            for _, start, end in firing.runs[:run_count]:
                degrees = firing.degrees[start:end]
                conjoin(options.t_norm, degrees, consulted[start:end])
                add_vote(
                    Weighting.IDENTITY.value,
                    options.aggregation,
                    degrees,
                    rules.weights[rule],
                    scores[conclusion, start:end],
                    votes[conclusion, start:end],
                )
        for conclusion in range(len(scores)):
            score = scores[conclusion]
            for row in range(len(score)):
                consulted[row] = ZERO if score[row] > 0 else consulted[row]
    return mark_errors(rows, scores, consulted)


@step
def _move(source: Rules, rule: int, target: Rules, place: int) -> None:
    copy(source.terms[rule], target.terms[place])
    target.conclusions[place] = source.conclusions[rule]
    target.secondary[place] = source.secondary[rule]
    target.fitness[place], target.weights[place] = source.fitness[rule], source.weights[rule]
