"""The generation loop."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from keel_fkbel.learners.fkbel.generation import breed, select_mates
from keel_fkbel.learners.fkbel.state import (
    Plan,
    Population,
    TrainingData,
    Vocabulary,
    Workbench,
    new_population,
    new_workbench,
)
from keel_fkbel.learners.fkbel.tuning import T
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.operators.kinds import Selection
from keel_fkbel.learners.randomness import streams
from keel_fkbel.parameters import Settings

THREADED_ROWS = 1000  # with fewer, handing out the work takes longer than doing it


class Evolution:
    """A population that evolves in stages, each on its own rows."""

    population: Population

    def __init__(self, words: Vocabulary, settings: Settings, context: FitContext) -> None:
        self.history: list[float] = []
        """After each generation, the best fitness per unit of row weight."""
        self._words, self._settings, self._progress = words, settings, context.progress
        size = settings["population_size"]
        # A stream for each individual makes the result the same on any number of threads.
        *self._streams, self._selection_stream = streams(settings["seed"], size + 1)
        self._threads = min(settings["threads"] or _cores(), context.thread_limit or size, size)
        self._deadline = time.monotonic() + (settings["time_limit"] or np.inf)

    @property
    def best(self) -> int:
        return int(self.population.fitness.argmin())

    @property
    def out_of_time(self) -> bool:
        return bool(self.history) and time.monotonic() > self._deadline

    def run(self, data: TrainingData, plan: Plan, generations: int) -> None:
        """Evolve until the generations are done, the best stagnates or time is up."""
        threads = self._threads if len(data.row_weights) >= THREADED_ROWS else 1
        shape = plan.max_rules, self._settings["max_conditions"]
        benches = [new_workbench(self._words, data, *shape) for _ in range(threads)]
        if not self.history:
            self.population = new_population(len(self._streams), benches[0])
        children = new_population(len(self._streams), benches[0])
        record, stagnant = np.inf, 0
        with ThreadPoolExecutor(max(threads - 1, 1)) as pool:
            for generation in range(generations):
                families = self._select(comparable=generation > 0)
                job = data, plan, children, families
                others = [pool.submit(self._breed, bench, *job) for bench in benches[1:]]
                try:
                    self._breed(benches[0], *job)
                finally:
                    list(families)  # on Ctrl-C, leaves the other threads nothing more to take
                for other in others:
                    other.result()
                self.population, children = children, self.population

                fitness = self.population.fitness[self.best]
                self.history.append(float(fitness / data.row_weights.sum()))
                self._progress(len(self.history), self._settings["generations"])
                record, stagnant = (fitness, 0) if fitness < record else (record, stagnant + 1)
                if 0 < self._settings["stagnation"] <= stagnant or self.out_of_time:
                    break

    def _select(self, comparable: bool) -> Iterator[tuple[int, int, int, int]]:
        """For each child: its index, its parent, the mate and the swarm's best."""
        fitness = self.population.fitness
        kind = int(Selection[self._settings["selection"].upper()])
        mates = np.empty(len(fitness), np.int32)
        select_mates(kind, fitness, mates, self._selection_stream)
        parents, best = list(range(len(fitness))), self.best
        if T["cull"] and len(self.history) % T["cull"] == 0 and self.history:
            parents[int(fitness.argmax())] = best
        if not comparable:
            fitness[:] = np.inf  # it was measured on other rows, so any child may take over
        return iter([(child, parents[child], int(mate), best) for child, mate in enumerate(mates)])

    def _breed(
        self,
        bench: Workbench,
        data: TrainingData,
        plan: Plan,
        children: Population,
        families: Iterator[tuple[int, int, int, int]],
    ) -> None:
        for family in families:
            stream = self._streams[family[0]]
            breed(self._words, data, plan, bench, self.population, children, family, stream)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
