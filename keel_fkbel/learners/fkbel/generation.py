"""One generation of one individual, in compiled code."""

from keel_fkbel.compiled import kernel, outline, step
from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.learners.fkbel.crossover import blend_labels, exchange_rules, pool_rules
from keel_fkbel.learners.fkbel.fitness import evaluate
from keel_fkbel.learners.fkbel.kinds import LabelCrossover, RuleCrossover
from keel_fkbel.learners.fkbel.loss import count_errors, take_curvature
from keel_fkbel.learners.fkbel.matching import place_labels
from keel_fkbel.learners.fkbel.mutation import mutate, prune
from keel_fkbel.learners.fkbel.newton import refit
from keel_fkbel.learners.fkbel.state import (
    Plan,
    Population,
    TrainingData,
    Vocabulary,
    Workbench,
    copy_rule,
    copy_table,
)
from keel_fkbel.learners.fkbel.swarm import displace
from keel_fkbel.learners.fkbel.trials import conclude, fire
from keel_fkbel.learners.operators.selection import select
from keel_fkbel.learners.operators.vectors import copy
from keel_fkbel.learners.randomness import Stream, uniform

TOURNAMENT_SIZE = 2
STALE = 0.85  # once the fitness falls to this share, the Hessian is taken again


@kernel
def select_mates(kind: int, fitness: Floats, mates: Integers, stream: Stream) -> None:
    select(kind, fitness, mates, stream, TOURNAMENT_SIZE)


@kernel
def breed(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    parents: Population,
    children: Population,
    family: tuple[int, int, int, int],
    stream: Stream,
) -> None:
    """Make one child. `family` holds its index, its parent, the mate and the swarm's best."""
    child, parent, mate, leader = family
    positions, velocities = children.positions[child], children.velocities[child]
    copy_table(parents.positions[parent], positions)
    copy_table(parents.velocities[parent], velocities)
    _load(parents, parent, bench)

    crosses = uniform(stream) < plan.crossover_probability and mate != parent
    pools = plan.rule_crossover == RuleCrossover.POOLED.value
    if crosses and not pools:
        exchange_rules(plan, bench, parents.rules, mate, stream)
    if crosses and plan.label_crossover != LabelCrossover.NONE.value:
        blend_labels(words, plan, bench, parents, mate, stream)
    _assess(words, data, plan, bench)
    if crosses and pools:
        pool_rules(words, data, plan, bench, parents.rules, mate, stream)

    for turn in range(plan.mutations):
        if plan.prunes and turn % (plan.mutations // 3) == 0:
            prune(words, data, plan, bench, stream)
        if uniform(stream) < plan.mutation_probability and len(words.term_count):
            mutate(words, data, plan, bench, stream)
        if plan.newton and bench.current.fitness[0] < STALE * bench.curvature.fitness[0]:
            refit(words, data, plan, bench)
    for _ in range(plan.swarm_moves):
        swarm_best = parents.displacements[leader]
        displace(words, data, plan, bench, positions, velocities, swarm_best, stream)

    children.fitness[child] = bench.current.fitness[0]
    children.errors[child] = count_errors(data, plan, bench.current.scores, bench.scratch.lines)
    if children.fitness[child] > parents.fitness[parent]:
        _load(parents, parent, bench)
        children.fitness[child] = parents.fitness[parent]
        children.errors[child] = parents.errors[parent]
    _store(bench, children, child)


@kernel
def settle_weights(words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench) -> None:
    """Fit the weights of the bench's rules to the firing that the caller has filled in."""
    if plan.newton:
        evaluate(words, data, plan, bench, bench.current)
        for _ in range(8):
            if refit(words, data, plan, bench) <= 1e-3 * bench.current.fitness[0]:
                break
    else:
        for slot in range(len(bench.firing) - 1):
            conclude(data, plan, bench, slot)


@outline
def _assess(words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench) -> None:
    """Work out all that follows from the bench's rules and displacements."""
    for variable in range(len(words.label_count)):
        if words.label_count[variable]:
            place_labels(words, plan, bench, variable)
    for slot in range(len(bench.rules.weights)):
        if bench.rules.weights[slot] > 0:
            fire(words, data, plan, bench, slot)
    evaluate(words, data, plan, bench, bench.current)
    if plan.newton:
        refit(words, data, plan, bench)
    else:
        take_curvature(data.row_weights, plan.aggregation, bench.current.scores, bench.curvature)


@step
def _load(population: Population, individual: int, bench: Workbench) -> None:
    slots = len(bench.rules.weights)
    copy(population.rules.weights[individual * slots :], bench.rules.weights)
    for slot in range(slots):
        copy_rule(population.rules, individual * slots + slot, bench.rules, slot)
    copy_table(population.displacements[individual], bench.displacements)


@step
def _store(bench: Workbench, population: Population, individual: int) -> None:
    slots = len(bench.rules.weights)
    first = individual * slots
    copy(bench.rules.weights, population.rules.weights[first : first + slots])
    for slot in range(slots):
        copy_rule(bench.rules, slot, population.rules, first + slot)
    copy_table(bench.displacements, population.displacements[individual])
