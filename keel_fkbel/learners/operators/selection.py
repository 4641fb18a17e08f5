"""Picking parents. Fitness is finite, and lower is better."""

from typing import Any

from numpy.typing import NDArray

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats
from keel_fkbel.learners.operators.kinds import Selection
from keel_fkbel.learners.randomness import Stream, below, uniform


@step
def select(
    kind: int, fitness: Floats, chosen: NDArray[Any], stream: Stream, tournament_size: int
) -> None:
    """Fill `chosen` with indices into `fitness`, in no particular order."""
    if kind == Selection.TOURNAMENT.value:
        for place in range(len(chosen)):
            chosen[place] = tournament(fitness, stream, tournament_size)
    elif kind == Selection.RANK.value:
        for place in range(len(chosen)):
            chosen[place] = _by_rank(fitness, stream)
    else:
        _spin(fitness, chosen, stream, kind == Selection.STOCHASTIC_UNIVERSAL.value)


@step
def tournament(fitness: Floats, stream: Stream, size: int) -> int:
    """The best of `size` individuals drawn with replacement."""
    winner = below(stream, len(fitness))
    for _ in range(size - 1):
        rival = below(stream, len(fitness))
        if fitness[rival] < fitness[winner]:
            winner = rival
    return winner


@step
def shuffle(items: NDArray[Any], stream: Stream) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]


@step
def _by_rank(fitness: Floats, stream: Stream) -> int:
    """The best of n has n shares and the worst has 1; equals split theirs."""
    while True:
        candidate = below(stream, len(fitness))
        shares = 0.5
        for other in fitness:
            shares += (other > fitness[candidate]) + 0.5 * (other == fitness[candidate])
        if uniform(stream) * len(fitness) < shares:
            return candidate


@step
def _spin(fitness: Floats, chosen: NDArray[Any], stream: Stream, evenly: bool) -> None:
    """A wheel on which a slice is the lead over the worst, plus 1/n of the best's lead."""
    best = worst = fitness[0]
    for value in fitness:
        best, worst = min(best, value), max(worst, value)
    floor = (worst - best) / len(fitness) if worst > best else 1.0
    total = 0.0
    for value in fitness:
        total += worst - value + floor
    offset = uniform(stream)
    for place in range(len(chosen)):
        pointer = total * ((place + offset) / len(chosen) if evenly else uniform(stream))
        for index in range(len(fitness)):
            chosen[place] = index
            pointer -= worst - fitness[index] + floor
            if pointer < 0:
                break
    # Evenly spaced pointers come out sorted, which would mate neighbours.
    shuffle(chosen, stream)
