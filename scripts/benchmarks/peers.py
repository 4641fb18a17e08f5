"""The learners that FKBEL is measured against, each with its defaults.

Those in Python get nominal values as integer codes. KEEL's need its classes in KEEL_CLASSPATH.
"""

import contextlib
import io
import os
import subprocess
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np
from benchmarks.folds import Figures, Fold, Learner, load, score
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from keel_fkbel.analysis.scores import rule_base_size
from keel_fkbel.formats.config import config_text
from keel_fkbel.formats.results import read_results

JAVA_SECONDS = 120
# Each one's package, and its defaults in order: KEEL's learners ignore the names.
JAVA_PEERS = {
    "FARC-HD": (
        "Associative_Classification.ClassifierFuzzyFARCHD",
        (5, 0.05, 0.8, 3, 2, 15000, 50, 0.15, 30, 1),
    ),
    "FURIA": ("Fuzzy_Rule_Learning.Hybrid.FURIA", (2, 3)),
}


def installed_peers() -> dict[str, Learner]:
    peers: dict[str, Learner] = {"random forest": forest}
    if find_spec("ex_fuzzy"):
        peers["ex-fuzzy"] = ex_fuzzy
    return peers | java_peers()


def java_peers() -> dict[str, Learner]:
    return {name: partial(_java, name) for name in JAVA_PEERS if "KEEL_CLASSPATH" in os.environ}


def forest(fold: Fold, seed: int, class_weight: str | None = None) -> Figures:
    return _fit(RandomForestClassifier(random_state=seed, class_weight=class_weight), fold)


def balanced_regression(fold: Fold, seed: int) -> Figures:
    return _fit(make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced")), fold)


def ex_fuzzy(fold: Fold, seed: int) -> Figures:
    from ex_fuzzy.classifiers import FuzzyRulesClassifier

    peer = FuzzyRulesClassifier(random_state=seed)
    figures = _fit(peer, fold, probable=False)
    rules = peer.internal_classifier().rule_base.get_rules()
    conditions = sum(label >= 0 for rule in rules for label in rule.antecedents)
    return figures._replace(rules=len(rules), conditions=conditions)


def _fit(peer: Any, fold: Fold, probable: bool = True) -> Figures:
    (training, test), probabilities = load(fold), None
    with threadpool_limits(1), contextlib.redirect_stdout(io.StringIO()):
        start = perf_counter()
        peer.fit(training.values, training.classes)
        seconds = perf_counter() - start
    if probable:
        probabilities = np.zeros((len(test), len(test.target.values)))
        probabilities[:, peer.classes_] = peer.predict_proba(test.values)
    scores = score(test.classes, peer.predict(test.values), probabilities)
    return Figures(*scores, np.nan, np.nan, seconds)


def _java(name: str, fold: Fold, seed: int) -> Figures:
    """The seconds are the whole process's. Raises TimeoutError after JAVA_SECONDS."""
    package, defaults = JAVA_PEERS[name]
    values = {"seed": seed} | {f"value {place}": value for place, value in enumerate(defaults)}
    inputs = [path.resolve() for path in (fold[0], *fold)]
    with TemporaryDirectory() as folder:
        config, *outputs = (Path(folder, end) for end in ("config", "tra", "tst", "e0", "e1"))
        config.write_text(config_text(name, inputs, outputs, values))
        main = f"keel.Algorithms.{package}.Main"
        command = ["java", "-cp", os.environ["KEEL_CLASSPATH"], main, str(config)]
        start = perf_counter()
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=JAVA_SECONDS)
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        seconds = perf_counter() - start
        results, (rules, length) = read_results(outputs[1]), rule_base_size(outputs[2:])
    scores = score(results.classes, results.predictions, None)
    return Figures(*scores, rules, rules * length, seconds)
