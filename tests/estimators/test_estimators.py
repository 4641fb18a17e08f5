import inspect
import subprocess
import sys
from math import inf

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from keel_fkbel import (
    ChiClassifier,
    FKBELClassifier,
    GPCoachClassifier,
    InputError,
    IshibuchiClassifier,
    read_dataset,
)
from keel_fkbel.learners.fkbel.method import FKBEL
from keel_fkbel.learners.validation import stratified_folds

WINE, CULTIVAR = load_wine(return_X_y=True, as_frame=True)
STRENGTH = {"Strong": (12.5, 13.5, inf, inf), "Light": (-inf, -inf, 12.5, 13.5)}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "estimator",
    [
        FKBELClassifier(generations=3, population_size=2),
        ChiClassifier(),
        IshibuchiClassifier(generations=10, population_size=20),
        GPCoachClassifier(generations=10, rules=40),
    ],
    ids=repr,
)
def test_scikit_learns_checks(estimator):
    by_chance = {"check_sample_weight_equivalence_on_dense_data": "the search draws rows"}
    results = check_estimator(estimator, expected_failed_checks=by_chance, on_fail=None)
    assert len(results) > 50
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_importing_the_package_loads_no_heavy_library(root):
    heavy = "{'numba', 'sklearn', 'pandas', 'scipy', 'matplotlib'}"
    code = f"import sys; from keel_fkbel import read_dataset; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"


def test_keywords_are_the_methods_parameters():
    keywords = inspect.signature(FKBELClassifier).parameters
    for parameter in FKBEL.parameters:
        if parameter.key not in ("threads", "class_weight"):
            assert keywords[parameter.key].default == parameter.default
            assert f"{parameter.key} : " in FKBELClassifier.__doc__
    with pytest.raises(TypeError, match="did you mean 'max_rules'"):
        FKBELClassifier(maxrules=3)
    with pytest.raises(InputError, match="Number of Labels must be"):
        FKBELClassifier(labels=1).fit(WINE, CULTIVAR)


def test_python_learns_what_a_config_would(root):
    dataset = read_dataset(root / "data/wine/wine.dat")
    estimator = FKBELClassifier(random_state=7, class_weight="balanced", n_jobs=2).fit(dataset)
    assert estimator.model_ == FKBEL.fit(dataset, {"seed": 7, "Class Weight": "Balanced"})


def test_a_grid_search_reaches_the_learner():
    pipeline = make_pipeline(StandardScaler(), FKBELClassifier())
    grid = {"fkbelclassifier__max_rules": [1, 6]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(WINE, CULTIVAR)
    assert search.best_params_ == {"fkbelclassifier__max_rules": 6}
    assert search.best_score_ > 0.85


def test_explanations_add_up_to_the_decision_function():
    model = FKBELClassifier().fit(WINE, CULTIVAR)
    for why, scores in zip(model.explain(WINE), model.decision_function(WINE), strict=True):
        added = [sum(rule.contributions.get(label, 0) for rule in why.rules) for label in range(3)]
        assert not why.rules or added == pytest.approx(scores, abs=1e-14)
    assert model.feature_importances_.sum() == pytest.approx(1)


def test_class_weights_move_probabilities_but_not_confidences():
    X, y = np.zeros((100, 1)), np.arange(100) < 10
    by_class = FKBELClassifier(class_weight={True: 27}).fit(X, y)
    by_row = FKBELClassifier().fit(X, y, sample_weight=np.where(y, 27, 1))
    for model, confidence, words in ((by_class, 0.1, "Classes were"), (by_row, 0.75, "Rows were")):
        assert model.predict_proba(X[:1])[0, 1] == pytest.approx(0.75, abs=0.03)
        assert all(rule.confidence == pytest.approx(confidence) for rule in model.model_.rules)
        assert words in str(model.knowledge_base_)
        assert words in str(model.explain(X[:1])[0])
    with pytest.raises(InputError, match="names 'yes', which is not a class"):
        FKBELClassifier(class_weight={"yes": 2}).fit(X, y)


def test_fixed_labels_stay_as_given():
    model = FKBELClassifier(fixed_labels={"alcohol": STRENGTH}).fit(WINE[["alcohol"]], CULTIVAR)
    assert {each.name: each.points for each in model.model_.variables[0].labels} == STRENGTH
    assert "alcohol IS Light THEN 1" in str(model.knowledge_base_)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"alcohl": STRENGTH}, "not an input; did you mean 'alcohol'"),
        ({"ash": STRENGTH}, "'ash' is nominal"),
        ({"alcohol": [1, 2, 3]}, "must map each variable"),
        ({"alcohol": {"Only": (1, 2, 3)}}, "needs 2 to 15 labels"),
        ({"alcohol": STRENGTH | {"light": (1, 2, 3)}}, "the same name"),
        ({"alcohol": STRENGTH | {"Missing": (1, 2, 3)}}, "needs another name"),
        ({"alcohol": STRENGTH | {"Odd": (1, 2)}}, "'Odd' of 'alcohol' needs 3 or 4 numbers"),
        ({"alcohol": STRENGTH | {"Odd": (3, 2, 4)}}, "never fall"),
        ({"alcohol": STRENGTH | {"Odd": (-inf, 2, 3, 4)}}, "endless slope"),
        ({"alcohol": STRENGTH | {"Odd": (1, np.nan, 4)}}, "never fall"),
    ],
)
def test_senseless_labels_are_refused(labels, message):
    with pytest.raises(InputError, match=message):
        FKBELClassifier(fixed_labels=labels, nominal=["ash"]).fit(WINE, CULTIVAR)


def test_the_front_trades_rules_for_accuracy():
    front = FKBELClassifier().front(WINE, CULTIVAR, folds=3, sizes=(1, 2, 6))
    assert [point.settings["max_rules"] for point in front.tried] == [1, 2, 6]
    assert all(point.rules <= point.settings["max_rules"] for point in front.tried)
    assert (np.diff([(point.rules, point.accuracy) for point in front], axis=0) > 0).all()
    assert front.within(2).rules == 2
    again = FKBELClassifier(**front[-1].settings).fit(WINE, CULTIVAR)
    assert again.model_ == front[-1].model.model_
    assert "--max-rules 6" in str(front)


def test_the_front_is_validated_on_rows_that_the_fit_never_saw():
    X, y = load_breast_cancer(return_X_y=True)
    (point,) = FKBELClassifier(class_weight="balanced").front(X, y, folds=2, sizes=[3])
    first = stratified_folds(y, 2, seed=1) == 0
    scores = [
        balanced_accuracy_score(y[rows], point.model.fit(X[~rows], y[~rows]).predict(X[rows]))
        for rows in (first, ~first)
    ]
    assert point.accuracy == pytest.approx(np.mean(scores))
