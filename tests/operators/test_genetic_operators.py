import numba
import numpy as np
import pytest

from keel_fkbel.learners.operators.certainty import certainty
from keel_fkbel.learners.operators.crossover import blx_alpha, crossover_mask, mmx
from keel_fkbel.learners.operators.kinds import Crossover, RuleWeight, Selection
from keel_fkbel.learners.operators.selection import select
from keel_fkbel.learners.randomness import streams

DRAWS = 40_000


@numba.njit
def _select(kind, fitness, chosen, stream, size):
    select(kind, fitness, chosen, stream, size)


@numba.njit
def _masks(kind, masks, stream):
    for row in range(len(masks)):
        crossover_mask(kind, masks[row], stream)


@numba.njit
def _children(parents, alpha, low, high, blended, morphed, stream):
    for child in range(len(blended)):
        blended[child] = blx_alpha(parents[0], parents[1], alpha, low, high, stream)
        morphed[child] = mmx(parents, low, high, stream)


@numba.njit
def _certainty(kind, sums, conclusion):
    return certainty(kind, sums, conclusion)


def chosen_by(kind, fitness, count=DRAWS, size=2, seed=1):
    chosen = np.full(count, -1, np.int32)
    _select(int(kind), np.array(fitness, float), chosen, streams(seed, 1)[0], size)
    return chosen


def masks_of(kind, genes):
    masks = np.zeros((4000, genes), bool)
    _masks(int(kind), masks, streams(1, 1)[0])
    return masks


def children_of(parents, low, high, alpha=0.5):
    blended, morphed = np.empty((2, 4000))
    _children(np.array(parents, float), alpha, low, high, blended, morphed, streams(1, 1)[0])
    return blended, morphed


@pytest.mark.parametrize(
    ("kind", "size", "fitness", "shares"),
    [
        (Selection.TOURNAMENT, 1, [3, -5, 1, 0], [1, 1, 1, 1]),
        (Selection.TOURNAMENT, 2, [3, -5, 1, 0], [1, 7, 3, 5]),
        (Selection.TOURNAMENT, 3, [3, -5, 1, 0], [1, 37, 7, 19]),
        (Selection.RANK, 2, [3, -500, 1, 0], [1, 4, 2, 3]),
        (Selection.RANK, 2, [3, 0, 1, 0], [1, 3.5, 2, 3.5]),
        (Selection.ROULETTE, 2, [3, -5, 1, 0], [2, 10, 4, 5]),
        (Selection.STOCHASTIC_UNIVERSAL, 2, [3, -5, 1, 0], [2, 10, 4, 5]),
        *[(kind, 2, [-7, -7, -7], [1, 1, 1]) for kind in Selection],
        *[(kind, 2, [0], [1]) for kind in Selection],
    ],
)
def test_selection_frequencies(kind, size, fitness, shares):
    frequencies = np.bincount(chosen_by(kind, fitness, size=size)) / DRAWS
    assert frequencies == pytest.approx(np.array(shares) / sum(shares), abs=0.008)


def test_universal_sampling_gives_each_its_due_at_every_spin_in_any_order():
    spins = [
        chosen_by(Selection.STOCHASTIC_UNIVERSAL, [3, -5, 1, 0], 10, seed=s) for s in range(50)
    ]
    for chosen in spins:
        due = 10 * np.array([2, 10, 4, 5]) / 21
        assert np.all(np.abs(np.bincount(chosen, minlength=4) - due) < 1)
    assert {chosen[0] for chosen in spins} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("kind", "patterns"),
    [
        (Crossover.ONE_POINT, {"0111", "0011", "0001"}),
        (Crossover.TWO_POINT, {"0100", "0110", "0010"}),
        (Crossover.TWO_POINT, {"01"}),
        (Crossover.UNIFORM, {f"{number:03b}" for number in range(8)}),
        *[(kind, {"0", "1"}) for kind in Crossover],
        *[(kind, {""}) for kind in Crossover],
    ],
)
def test_every_possible_mask_is_as_likely(kind, patterns):
    masks = masks_of(kind, len(min(patterns)))
    texts = ["".join("01"[bit] for bit in mask) for mask in masks.tolist()]
    assert set(texts) == patterns
    for pattern in patterns:
        assert texts.count(pattern) / len(texts) == pytest.approx(1 / len(patterns), abs=0.03)


def test_real_children_stay_within_bounds():
    random = np.random.default_rng(1)
    for _ in range(200):
        low = random.normal()
        high = low + random.choice([0, 1e-9, 1, 100])
        parents = random.choice([low, high, *random.uniform(low, high, 3)], 3)
        children = np.array(children_of(parents, low, high, alpha=random.uniform(0, 3)))
        assert low <= children.min() <= children.max() <= high


@pytest.mark.parametrize(("alpha", "ends"), [(0.0, (2, 4)), (0.5, (1, 5)), (2.0, (0, 8))])
def test_blx_alpha_fills_the_widened_interval(alpha, ends):
    blended, _ = children_of([4, 2], 0.0, 10.0, alpha)
    assert (blended.min(), blended.max()) == pytest.approx(ends, abs=0.02)
    assert blended.mean() == pytest.approx(np.mean(ends), abs=0.1)


@pytest.mark.parametrize(
    ("parents", "ends"),
    [([5, 5, 5], (4.99, 5.01)), ([4, 3, 5.7], (2.33, 6.37)), ([0, 10, 4], (2.26, 7.74))],
)
def test_mmx_widens_for_like_parents_and_narrows_for_unlike_ones(parents, ends):
    _, morphed = children_of(parents, 0.0, 10.0)
    assert (morphed.min(), morphed.max()) == pytest.approx(ends, abs=0.007)


@pytest.mark.parametrize(
    ("sums", "conclusion", "weights"),
    [
        ([6, 3, 1], 0, [1, 0.6, 0.2, 0.4]),
        ([6, 3, 1], 2, [1, 0.1, -0.8, -0.35]),
        ([2], 0, [1, 1, 1, 1]),
        ([0, 0], 1, [0, 0, 0, 0]),
    ],
)
def test_certainty_factors(sums, conclusion, weights):
    found = [_certainty(int(kind), np.array(sums, float), conclusion) for kind in RuleWeight]
    assert found == pytest.approx(weights)
