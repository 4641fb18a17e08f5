"""Random numbers for compiled code. Each stream is an array, so threads never share one."""

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import step

Stream = NDArray[np.uint64]
"""[1] the state of a SplitMix64 generator."""


def streams(seed: int, count: int) -> NDArray[np.uint64]:
    """[count, 1] independent streams."""
    states = np.random.SeedSequence(seed).generate_state(count, np.uint64)
    return np.asarray(states, np.uint64).reshape(count, 1)


@step
def uniform(stream: Stream) -> float:
    """A number in [0, 1)."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@step
def below(stream: Stream, count: int) -> int:
    """A whole number from 0 to count - 1."""
    return int(uniform(stream) * count)
