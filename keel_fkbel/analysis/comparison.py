"""A study: the scores of several methods on several data sets, read from result files."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from keel_fkbel.analysis.scores import accuracy, auc_and_g_mean, confusion, rule_base_size
from keel_fkbel.dataset import Floats
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.formats.config import read_config
from keel_fkbel.formats.results import read_results

MEASURES = {
    "training": "Training accuracy (%)",
    "test": "Test accuracy (%)",
    "auc": "Test AUC (%)",
    "g-mean": "Test G-mean (%)",
    "rules": "Rules",
    "variables": "Variables per rule",
}
_IMBALANCE_RATIO = 1.5  # where KEEL's collection of imbalanced sets starts
_RUN_NAME = re.compile(r"result(\d+)(?:s(\d+))?")


class Gap(NamedTuple):
    """Folds of one method on one data set that have no usable results."""

    method: str
    dataset: str
    runs: tuple[str, ...]
    """Such as `result3s0`."""
    expected: int
    cause: str

    def __str__(self) -> str:
        names = ", ".join(self.runs[:5]) + ", ..." * (len(self.runs) > 5)
        count = f"{len(self.runs)} of {self.expected} results"
        return f"{self.method} on {self.dataset}: {count} missing ({names}){self.cause}"


@dataclass(frozen=True, eq=False)
class Study:
    methods: tuple[str, ...]
    """The control, against which the others are tested, comes first."""
    datasets: tuple[str, ...]
    scores: Mapping[str, Floats]
    """By key of MEASURES, [datasets, methods] means over folds and seeds.

    NaN where a fold is missing or does not give the measure.
    """
    gaps: tuple[Gap, ...]
    imbalanced: bool

    def shared_rows(self, measure: str) -> Floats:
        """[some datasets, methods] the rows filled by every method that gives the measure."""
        known = ~np.isnan(self.scores[measure])
        return self.scores[measure][known[:, known.any(axis=0)].all(axis=1)]

    def means(self, measure: str) -> Floats:
        """[methods] over `shared_rows`, so that the means can be compared."""
        rows = self.shared_rows(measure)
        return rows.mean(axis=0) if len(rows) else np.full(len(self.methods), np.nan)


Runs = dict[tuple[str, str], set[Path]]
"""By method and data set, the paths of the .tst files that there should be."""


def load_study(folder: Path, control: str | None = None) -> Study:
    """The study in an experiment's folder, or in a folder of `<method>.<dataset>` folders."""
    folder = Path(folder)
    if not folder.is_dir():
        raise InputError("no such folder", folder)
    runs = _planned_runs(folder)
    _add_found_runs(runs, folder / "results" if (folder / "results").is_dir() else folder)
    if not any(path.exists() for paths in runs.values() for path in paths):
        advice = "; run the experiment first" if runs else " such as results/METHOD.SET/result0.tst"
        raise InputError(f"there are no result files{advice}", folder)
    methods = _control_first({method for method, _ in runs}, control)
    datasets = tuple(sorted({dataset for _, dataset in runs}, key=str.casefold))

    scores = np.full((len(MEASURES), len(datasets), len(methods)), np.nan)
    gaps, skewed = [], []
    for row, dataset in enumerate(datasets):
        paths = [runs.get((method, dataset), set()) for method in methods]
        folds = {_fold_and_seed(path)[0] for each in paths for path in each}
        for column, method in enumerate(methods):
            read, gap = _read_runs(method, dataset, paths[column], folds)
            if gap:
                gaps.append(gap)
            else:
                scores[:, row, column] = np.mean([fold.scores for fold in read], axis=0)
                skewed.append(all(fold.skewed for fold in read))
    imbalanced = any(name.endswith("-I") for name in methods) or (bool(skewed) and all(skewed))
    by_measure = dict(zip(MEASURES, scores, strict=True))
    return Study(methods, datasets, by_measure, tuple(gaps), imbalanced)


def _planned_runs(folder: Path) -> Runs:
    runs: Runs = defaultdict(set)
    for path in folder.glob("scripts/*/*/config*.txt"):
        for output in map(Path, read_config(path).outputs[1:2]):
            if output.suffix == ".tst" and _RUN_NAME.fullmatch(output.stem):
                key = _method_and_dataset(output.parent.name, {path.parent.name})
                runs[key].add(folder / "scripts" / output)
    return runs


def _add_found_runs(runs: Runs, results: Path) -> None:
    """Add the result folders that no config names, such as those copied from another study."""
    planned, datasets = set(runs), {dataset for _, dataset in runs}
    for path in results.glob("*.*/result*.tst"):
        key = _method_and_dataset(path.parent.name, datasets)
        if key not in planned and _RUN_NAME.fullmatch(path.stem):
            runs[key].add(path)


def _method_and_dataset(name: str, datasets: set[str]) -> tuple[str, str]:
    """Both halves may hold dots, so a known data set settles where the name splits."""
    endings = [dataset for dataset in datasets if name.endswith("." + dataset)]
    dataset = max(endings, key=len, default=name.rpartition(".")[2])
    return name.removesuffix("." + dataset), dataset


def _control_first(names: set[str], control: str | None) -> tuple[str, ...]:
    wanted = (control or "FKBEL-C").casefold()
    if control and wanted not in map(str.casefold, names):
        raise InputError(f"the study has no method '{control}'{suggestion(control, names)}")
    return tuple(sorted(names, key=lambda n: (n.casefold() != wanted, "FKBEL" not in n, n)))


def _fold_and_seed(path: Path) -> tuple[int, str]:
    fold, mark, seed = path.stem.removeprefix("result").partition("s")
    return int(fold), mark + seed


class _Fold(NamedTuple):
    scores: tuple[float, ...]
    """In the order of MEASURES."""
    skewed: bool


def _read_runs(
    method: str, dataset: str, paths: set[Path], folds: set[int]
) -> tuple[list[_Fold], Gap | None]:
    """Every seed of the method must have every fold up to the last that any method has."""
    by_run = {_fold_and_seed(path): path for path in paths}
    seeds = sorted({seed for _, seed in by_run}) or [""]
    expected = [(fold, seed) for fold in range(max(folds) + 1) for seed in seeds]
    read, missing, cause = [], [], ""
    for fold, seed in expected:
        path = by_run.get((fold, seed))
        try:
            if path and path.exists() and path.with_suffix(".tra").exists():
                read.append(_read_fold(path))
                continue
        except InputError as error:
            cause = cause or f": {error}"
        missing.append(f"result{fold}{seed}")
    return read, Gap(method, dataset, tuple(missing), len(expected), cause) if missing else None


def _read_fold(test_path: Path) -> _Fold:
    training = confusion(read_results(test_path.with_suffix(".tra")))
    test = confusion(read_results(test_path))
    extras = (test_path.with_name(f"{test_path.stem}e{index}.txt") for index in (1, 0))
    shares = (accuracy(training), accuracy(test), *auc_and_g_mean(test))
    sizes = training.sum(axis=1)
    return _Fold(
        (*(100 * share for share in shares), *rule_base_size(filter(Path.exists, extras))),
        len(sizes) == 2 and bool(sizes.max() >= _IMBALANCE_RATIO * sizes.min()),
    )
