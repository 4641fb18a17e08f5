import numpy as np
import pytest

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.formats.data import read_dataset


@pytest.fixture(scope="session")
def table():
    """(values, classes, nominal columns) -> a Dataset."""

    def build(values, classes, nominal=(), weights=None):
        inputs = [Attribute(f"x{column}") for column in range(values.shape[1])]
        for column in nominal:
            names = tuple(f"v{code}" for code in range(int(np.nanmax(values[:, column])) + 1))
            inputs[column] = Attribute(f"x{column}", "nominal", names)
        classes = np.asarray(classes, np.int32)
        target = Attribute("y", "nominal", tuple(f"c{code}" for code in range(classes.max() + 1)))
        return Dataset(tuple(inputs), target, values.astype(float), classes, weights)

    return build


@pytest.fixture(scope="session")
def wine(root):
    return read_dataset(root / "data/wine/wine-10-1tra.dat")


@pytest.fixture(scope="session")
def rings(table):
    """Three noisy classes, one of them in two bands: no few rules fit it exactly."""
    random = np.random.default_rng(0)
    values = random.normal(size=(700, 5))
    values[:, 4] = random.integers(4, size=700)
    radius = np.hypot(values[:, 0], values[:, 1]) + 0.2 * random.normal(size=700)
    classes = np.digitize(radius, [0.8, 1.5]) + (values[:, 4] == 1) + (values[:, 2] > 1)
    return table(values, classes % 3, nominal=[4])
