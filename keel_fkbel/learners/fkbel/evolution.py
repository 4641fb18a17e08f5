"""The generation loop."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from keel_fkbel.cores import core_count
from keel_fkbel.dataset import Floats
from keel_fkbel.learners.fkbel.generation import breed, select_mates
from keel_fkbel.learners.fkbel.state import (
    Plan,
    Population,
    Rules,
    TrainingData,
    Vocabulary,
    Workbench,
    new_population,
    new_workbench,
)
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.operators.kinds import Selection
from keel_fkbel.learners.randomness import streams
from keel_fkbel.parameters import Settings

THREADED_ROWS = 1000  # with fewer, handing out the work takes longer than doing it
PRUNING_COSTS = (1, 2, 4, 8)  # what the closing pass multiplies the cost of a rule by


class Individual(NamedTuple):
    rules: Rules  # without free slots
    displacements: Floats
    fitness: float
    errors: float

    @property
    def size(self) -> float:
        return float(self.rules.lengths.sum() + len(self.rules.lengths) / 2)


class Family(NamedTuple):
    plan: Plan
    members: tuple[int, int, int, int]  # the child, its parent, the mate and the swarm's best


class Evolution:
    """A population that evolves in stages, each on its own rows."""

    _population: Population
    _data: TrainingData
    _benches: list[Workbench]
    plan: Plan

    def __init__(
        self, words: Vocabulary, settings: Settings, context: FitContext, pool: ThreadPoolExecutor
    ) -> None:
        self.history: list[float] = []
        """After each generation, the best fitness per unit of row weight."""
        self._words, self._settings, self._pool = words, settings, pool
        self._progress, self._size = context.progress, settings["population_size"]
        # A stream for each child makes the result the same on any number of threads.
        stream_count = max(self._size, len(PRUNING_COSTS)) + 1
        self._selection_stream, *self._streams = streams(settings["seed"], stream_count)
        wanted = settings["threads"] or core_count()
        self._threads = min(wanted, context.thread_limit or wanted, self._size)
        self._deadline = time.monotonic() + (settings["time_limit"] or np.inf)

    @property
    def best(self) -> Individual:
        return _individual(self._population, int(self._population.fitness.argmin()))

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() > self._deadline

    def variable_use(self) -> Floats:
        """[variables] how many conditions an individual has on each, on average."""
        rules = self._population.rules
        used = (rules.weights > 0)[:, None] & (
            np.arange(rules.variables.shape[1]) < rules.lengths[:, None]
        )
        return (
            np.bincount(rules.variables[used], minlength=len(self._words.term_count)) / self._size
        )

    def run(self, data: TrainingData, plan: Plan, generations: int) -> None:
        """Evolve until the generations are done, the best stagnates or time is up."""
        self._set_up(data, plan)
        weight, record, stagnant = float(data.row_weights.sum()), np.inf, 0
        children = new_population(self._size, self._benches[0])
        for generation in range(generations):
            families = self._select()
            if generation == 0:
                self._population.fitness[:] = np.inf  # it was measured on other rows
            self._breed(families, children)
            self._population, children = children, self._population

            fitness = float(self._population.fitness.min())
            self.history.append(fitness / weight)
            self._progress(len(self.history), self._settings["generations"])
            record, stagnant = (fitness, 0) if fitness < record else (record, stagnant + 1)
            if 0 < self._settings["stagnation"] <= stagnant or self.out_of_time:
                break

    def close(self, price: float) -> Individual:
        """The best, or a pruned form of it that loses less than `price` in accuracy a condition.

        Log loss pays for rules that only refine probabilities; a reader need not.
        """
        plan, champion, best = self.plan, self.best, int(self._population.fitness.argmin())
        families = []
        for child, factor in enumerate(PRUNING_COSTS):
            dearer = plan._replace(
                condition_cost=factor * plan.condition_cost,
                rule_cost=factor * plan.rule_cost,
                prunes=True,
            )
            families.append(Family(dearer, (child, best, best, best)))
        self._population.fitness[:] = np.inf
        children = new_population(len(families), self._benches[0])
        self._breed(families, children)
        rivals = [champion, *(_individual(children, child) for child in range(len(families)))]
        price *= float(self._data.row_weights.sum())
        return min(rivals, key=lambda rival: rival.errors + price * rival.size)

    def _set_up(self, data: TrainingData, plan: Plan) -> None:
        self._data, self.plan = data, plan
        threads = self._threads if len(data.row_weights) >= THREADED_ROWS else 1
        shape = plan.max_rules, self._settings["max_conditions"]
        self._benches = [new_workbench(self._words, data, *shape) for _ in range(threads)]
        if not self.history:
            self._population = new_population(self._size, self._benches[0])

    def _select(self) -> list[Family]:
        fitness, mates = self._population.fitness, np.empty(self._size, np.int32)
        kind = int(Selection[self._settings["selection"].upper()])
        select_mates(kind, fitness, mates, self._selection_stream)
        best = int(fitness.argmin())
        return [Family(self.plan, (own, own, int(mate), best)) for own, mate in enumerate(mates)]

    def _breed(self, families: Sequence[Family], children: Population) -> None:
        waiting = iter(families)
        others = [self._pool.submit(self._work, b, waiting, children) for b in self._benches[1:]]
        try:
            self._work(self._benches[0], waiting, children)
        finally:
            list(waiting)  # on Ctrl-C, leaves the other threads nothing more to take
        for other in others:
            other.result()

    def _work(self, bench: Workbench, waiting: Iterator[Family], children: Population) -> None:
        for plan, members in waiting:
            stream = self._streams[members[0]]
            breed(self._words, self._data, plan, bench, self._population, children, members, stream)


def _individual(population: Population, index: int) -> Individual:
    slots = population.rules.weights.reshape(len(population.fitness), -1)
    used = index * slots.shape[1] + np.flatnonzero(slots[index] > 0)
    return Individual(
        Rules._make(genes[used] for genes in population.rules),
        population.displacements[index].copy(),
        float(population.fitness[index]),
        float(population.errors[index]),
    )
