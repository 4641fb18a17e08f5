"""Case-based reasoning beside the nearest neighbour, on few cases, under noise and at scale."""

import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from time import process_time
from typing import cast

import numpy as np
from numpy.typing import NDArray
from sklearn.compose import ColumnTransformer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.formats.data import read_dataset, read_like
from keel_fkbel.fuzzy.case_base import CaseBase
from keel_fkbel.keel.partitions import find_partitions
from keel_fkbel.learners.cases.method import CASES
from keel_fkbel.learners.cases.reduction import reduced
from keel_fkbel.learners.fkbel.method import FKBEL

IRIS = Path(__file__).resolve().parents[2] / "data" / "iris" / "iris.dat"
DRAWS = 10
PAPER_DRAWS = 100
SIZES = (5, 20)
NOISE_COLUMNS = 10
LARGE = 10_000


def run(suite: Path) -> None:
    sets = dict(whole_sets(suite))
    few_cases(sets)
    paper()
    noise(sets)
    scale({name: rows for name, rows in sets.items() if len(rows) >= LARGE})


def whole_sets(suite: Path) -> Iterator[tuple[str, Dataset]]:
    for partition in find_partitions([suite]):
        training_path, test_path = partition.pairs()[0]
        training = read_dataset(training_path)
        test = read_like(test_path, training.inputs, training.target)
        values, classes = np.r_[training.values, test.values], np.r_[training.classes, test.classes]
        yield partition.dataset, Dataset(training.inputs, test.target, values, classes)


def few_cases(sets: dict[str, Dataset]) -> None:
    print(
        f"Accuracy (%) on all other rows, over {DRAWS} random draws of the cases. A class gives at "
        "most half its rows. 1-NN is on range-scaled inputs with one-hot nominals.\n"
    )
    _header("set", *(f"{who}, {size} a class" for size in SIZES for who in ("ours", "1-NN")))
    table = []
    for name, rows in sets.items():
        table.append(np.ravel([_contest(rows, size) for size in SIZES]))
        _row(name, table[-1])
    _row("**mean**", np.mean(table, axis=0))


def paper() -> None:
    """Iris with a third of its rows as cases, then with those cut to one case a class."""
    iris, scores = read_dataset(IRIS), []
    for seed in range(PAPER_DRAWS):
        order = np.random.default_rng(seed).permutation(len(iris))
        cases, problems = map(iris.take, np.split(order, [len(iris) // 3]))
        whole = _learn(cases, seed)
        scores.append(
            [
                (_accuracy(model, problems), nearest_neighbour(model.cases, problems, cases))
                for model in (whole, reduced(whole, 1))
            ]
        )
    print(f"\nIris: accuracy (%) on the other 100 rows, over {PAPER_DRAWS} random draws.\n")
    _header("case base", "ours", "1-NN on the same cases")
    names = "a third of the rows", "cut to one case a class"
    for name, means in zip(names, np.mean(scores, axis=0), strict=True):
        _row(name, means)


def noise(sets: dict[str, Dataset]) -> None:
    print(f"\nWith {NOISE_COLUMNS} columns of uniform noise, new in each draw.\n")
    _header("set", "ours", "1-NN", "lead")
    for name in ("iris", "wine"):
        for size in (5, 10, 20):
            ours, theirs = _contest(sets[name], size, NOISE_COLUMNS)
            _row(f"{name}, {size} a class", np.array([ours, theirs, ours - theirs]))


def scale(sets: dict[str, Dataset]) -> None:
    print(f"\nWith {LARGE:,} cases. Times are CPU seconds; memory is the peak while predicting.\n")
    sizes = LARGE // 4, LARGE
    memory = (f"MB, {size:,} cases" for size in sizes)
    _header("set", "our fit", "FKBEL's fit", "ratio", "ms a problem", *memory, "ours %", "1-NN %")
    for name, rows in sets.items():
        order = np.random.default_rng(0).permutation(len(rows))
        print(f"| {name} | {_at_scale(rows.take(order[:LARGE]), rows.take(order[-900:]), sizes)} |")


def _at_scale(cases: Dataset, problems: Dataset, sizes: tuple[int, ...]) -> str:
    ours, fkbel = _seconds(lambda: CASES.fit(cases)), _seconds(lambda: FKBEL.fit(cases))
    model = _learn(cases, 1)
    predicting = 1000 * _seconds(lambda: model.predict(problems.values[:100])) / 100
    cells = [f"{ours:.2f}", f"{fkbel:.2f}", f"{ours / fkbel:.1f}", f"{predicting:.1f}"]
    for size in sizes:
        tracemalloc.start()
        replace(model, cases=cases.take(slice(size))).predict(problems.values)
        cells.append(f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f}")
        tracemalloc.stop()
    scores = _accuracy(model, problems), nearest_neighbour(cases, problems, cases)
    return " | ".join([*cells, *(f"{100 * score:.1f}" for score in scores)])


def nearest_neighbour(cases: Dataset, problems: Dataset, ranges: Dataset) -> float:
    """The accuracy of scikit-learn's 1-NN, with inputs scaled by their range in `ranges`."""
    nominal = np.array([each.is_nominal for each in cases.inputs])
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    coder = ColumnTransformer([("n", one_hot, nominal), ("r", MinMaxScaler(), ~nominal)])
    coded = coder.fit(ranges.values).transform
    neighbour = KNeighborsClassifier(1).fit(coded(cases.values), cases.classes)
    return float(neighbour.score(coded(problems.values), problems.classes))


def _contest(rows: Dataset, per_class: int, noise_columns: int = 0) -> NDArray[np.float64]:
    """Our mean accuracy and 1-NN's."""
    scores = []
    inputs = (*rows.inputs, *(Attribute(f"noise{at}") for at in range(noise_columns)))
    for seed in range(DRAWS):
        random, drawn = np.random.default_rng(seed), np.zeros(len(rows), bool)
        for label in np.unique(rows.classes):
            members = random.permutation(np.flatnonzero(rows.classes == label))
            drawn[members[: min(per_class, max(len(members) // 2, 1))]] = True
        values = np.c_[rows.values, random.random((len(rows), noise_columns))]
        cases, problems = map(replace(rows, inputs=inputs, values=values).take, (drawn, ~drawn))
        ours = _accuracy(_learn(cases, seed), problems)
        scores.append((ours, nearest_neighbour(cases, problems, cases)))
    return np.mean(scores, axis=0)


def _learn(cases: Dataset, seed: int) -> CaseBase:
    return cast(CaseBase, CASES.fit(cases, {"seed": seed}))


def _accuracy(model: CaseBase, problems: Dataset) -> float:
    return float(np.mean(model.predict(problems.values) == problems.classes))


def _seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def _header(*headings: str) -> None:
    print(f"| {' | '.join(headings)} |\n|---|" + "--:|" * (len(headings) - 1))


def _row(name: str, shares: NDArray[np.float64]) -> None:
    print(f"| {name} | {' | '.join(f'{100 * share:.1f}' for share in shares)} |", flush=True)
