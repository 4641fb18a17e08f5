"""Row-wise arithmetic in float32, written so that the compiler vectorises it."""

from typing import Any

import numpy as np

from keel_fkbel.compiled import step, vector_step
from keel_fkbel.learners.fkbel.state import Singles

single: Any = np.float32
int32: Any = np.int32


@vector_step
def dot3(x: Singles, y: Singles, z: Singles) -> float:
    total = single(0)
    for row in range(len(x)):
        total += x[row] * y[row] * z[row]
    return total


@step
def multiply(x: Singles, y: Singles, product: Singles) -> None:
    for row in range(len(product)):
        product[row] = x[row] * y[row]


@vector_step
def exp(x: float) -> float:
    """For x <= 0, to five digits, and never below 1e-13. The library's does not vectorise."""
    power = (x if x > single(-30) else single(-30)) * single(1.442695041)
    whole = np.floor(power + single(0.5))
    part = power - whole
    series = single(0.009618129) + part * single(0.001333356)
    series = single(0.240226507) + part * (single(0.055504109) + part * series)
    series = single(1) + part * (single(0.693147181) + part * series)
    return series * int32((int32(whole) + int32(127)) << int32(23)).view(np.float32)


@vector_step
def log(x: float) -> float:
    """For x > 0, to five digits."""
    bits = single(x).view(np.int32)
    # Split x into a power of two and a rest between the roots of 1/2 and 2.
    power = int32(int32(bits - int32(0x3F3504F3)) >> int32(23))
    rest = int32(bits - int32(power << int32(23))).view(np.float32)
    ratio = (rest - single(1)) / (rest + single(1))
    square = ratio * ratio
    series = single(2) + square * (single(2 / 3) + square * single(0.41))
    return single(power) * single(0.693147181) + ratio * series
