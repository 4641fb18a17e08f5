"""Rule weights that put like cases first.

A problem picks one of its partners with a chance that rises steeply with the odds of Sim. The
loss is minus the log of the chance that it picks a like one, plus a pull on the log of each
weight towards its start, which prevails while cases are few.
"""

import numpy as np

from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.case_base import DOUBT
from keel_fkbel.learners.cases.pairs import Pairs

SHARPNESS = 8  # the power of the odds
PULL = 6.0
STEPS = 25
OUTLIER = 0.02  # added to the chance, so that a case among strangers cannot bend the weights
STRIDE = 0.25


def fit_weights(firing: Floats, concludes_like: np.ndarray, start: Floats, pairs: Pairs) -> Floats:
    """[rules] from firing [rules, pairs], by Adam's gradient descent."""
    sides = firing[concludes_like].astype(np.float32), firing[~concludes_like].astype(np.float32)
    moves, momentum, energy, gradient = np.zeros((4, len(start)))
    for step in range(1, STEPS + 1):
        weights = (start * np.exp(moves)).astype(np.float32)
        # einsum, as BLAS would sum in an order that depends on its threads.
        like = np.einsum("r,rp->p", weights[concludes_like], sides[0])
        unlike = np.einsum("r,rp->p", weights[~concludes_like], sides[1]) + DOUBT * like
        slope = _slope(np.log(like / unlike), pairs)
        gradient[concludes_like] = np.einsum(
            "rp,p->r", sides[0], slope / like - DOUBT * slope / unlike
        )
        gradient[~concludes_like] = np.einsum("rp,p->r", sides[1], -slope / unlike)
        gradient = gradient * weights + PULL * moves
        momentum += 0.3 * (gradient - momentum)
        energy += 0.1 * (gradient**2 - energy)
        direction = momentum / (1 - 0.7**step) / (np.sqrt(energy / (1 - 0.9**step)) + 1e-3)
        moves -= STRIDE * (1 - step / (1.2 * STEPS)) * direction
    return start * np.exp(moves)


def _slope(log_odds: Floats, pairs: Pairs) -> Floats:
    """[pairs] the loss's derivative by each pair's log odds."""
    leads = np.where(pairs.real, SHARPNESS * log_odds.reshape(pairs.like.shape), -np.inf)
    chances = np.exp(leads - leads.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    right = (chances * pairs.like).sum(axis=1, keepdims=True)
    slope = SHARPNESS * pairs.weights[:, None] * chances * (right - pairs.like) / (right + OUTLIER)
    return slope.astype(np.float32).ravel()
