"""Mixing parents: masks for discrete genes, intervals for real ones."""

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats
from keel_fkbel.learners.operators.kinds import Crossover
from keel_fkbel.learners.randomness import Stream, below, uniform

# How far MMX moves each end of the parents' interval inwards, as a share of the gene's range:
# at no diversity, just below the turning point, and at full diversity.
MMX_AT_NONE, MMX_AT_TURN, MMX_AT_FULL = -0.001, -0.133, 0.226
MMX_TURN = 0.54


@step
def crossover_mask(kind: int, from_mate: NDArray[np.bool_], stream: Stream) -> None:
    """Mark the genes that a child takes from the mate. Cuts fall between genes."""
    genes = len(from_mate)
    if kind == Crossover.UNIFORM.value or genes < 2:
        for gene in range(genes):
            from_mate[gene] = uniform(stream) < 0.5
        return
    start, end = 1 + below(stream, genes - 1), genes
    if kind == Crossover.TWO_POINT.value and genes > 2:
        cut = 1 + below(stream, genes - 2)
        start, end = (start, cut + 1) if cut >= start else (cut, start)
    for gene in range(genes):
        from_mate[gene] = start <= gene < end


@step
def blx_alpha(x: float, y: float, alpha: float, low: float, high: float, stream: Stream) -> float:
    """A gene from the parents' interval, widened on each side by `alpha` of its length."""
    reach = alpha * abs(x - y)
    return _within(min(x, y) - reach, max(x, y) + reach, low, high, stream)


@step
def mmx(parent_genes: Floats, low: float, high: float, stream: Stream) -> float:
    """Morphological crossover: explore around like parents, exploit between unlike ones."""
    least = most = parent_genes[0]
    for gene in parent_genes:
        least, most = min(least, gene), max(most, gene)
    gradient = min((most - least) / (high - low), 1.0) if high > low else 0.0
    if gradient <= MMX_TURN:
        inwards = MMX_AT_NONE + (MMX_AT_TURN - MMX_AT_NONE) * gradient / MMX_TURN
    else:
        inwards = MMX_AT_FULL * (gradient - MMX_TURN) / (1 - MMX_TURN)
    inwards *= high - low
    return _within(least + inwards, most - inwards, low, high, stream)


@step
def _within(start: float, end: float, low: float, high: float, stream: Stream) -> float:
    """A uniform draw from the part of [start, end] that lies within the bounds."""
    start, end = min(max(start, low), high), min(max(end, low), high)
    return start + (end - start) * uniform(stream)
