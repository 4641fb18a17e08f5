from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale

from keel_fkbel import read_dataset
from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.formats.model_json import model_text
from keel_fkbel.fuzzy.similarity import similarity_matrix
from keel_fkbel.learners.cases.method import CASES
from keel_fkbel.learners.cases.pairs import MOST_CASES, pick_pairs, sample_cases
from keel_fkbel.learners.cases.ranking import fit_weights


def table(values, classes, nominal=()):
    values, classes = np.array(values, float), np.array(classes, np.int32)
    inputs = tuple(
        Attribute(f"x{at}", "nominal", tuple("abc")) if at in nominal else Attribute(f"x{at}")
        for at in range(values.shape[1])
    )
    names = tuple(map(str, range(classes.max() + 1)))
    return Dataset(inputs, Attribute("class", "nominal", names), values, classes)


def accuracy(model, rows):
    return rows.accuracy(model.predict(rows.values))


def test_it_sees_through_noise_that_blinds_the_nearest_neighbour(root):
    iris = read_dataset(root / "data/iris/iris.dat")
    noise = np.random.default_rng(0).random((150, 10))
    rows = table(np.c_[minmax_scale(iris.values), noise], iris.classes)
    cases, problems = rows.take(np.arange(150) % 3 == 0), rows.take(np.arange(150) % 3 > 0)
    neighbour = KNeighborsClassifier(1).fit(cases.values, cases.classes)
    model = CASES.fit(cases)
    assert accuracy(model, problems) > neighbour.score(problems.values, problems.classes) + 0.1
    assert set(model.knowledge_base.used_variables[:2]) == {2, 3}


def test_the_search_finds_what_no_weighting_of_single_differences_can():
    # The classes are thin diagonal bands: only differences of opposite signs matter.
    gains = []
    for random in map(np.random.default_rng, range(10)):
        classes, along = np.arange(1040) % 2, random.normal(size=1040)
        rows = table(np.c_[along, along + 0.3 * classes + 0.06 * random.normal(size=1040)], classes)
        cases, problems = rows.take(slice(100)), rows.take(slice(100, None))
        searched, plain = CASES.fit(cases), CASES.fit(cases, {"generations": 0})
        assert max(len(rule.conditions) for rule in plain.knowledge_base.rules) == 1
        gains.append(accuracy(searched, problems) - accuracy(plain, problems))
    assert np.mean(gains) > 0.015


@pytest.mark.parametrize("seed", range(5))
def test_learnt_similarity_is_symmetric_and_1_for_a_case_itself(seed):
    random = np.random.default_rng(seed)
    values = np.c_[random.normal(size=(80, 3)), random.integers(3, size=80), np.ones(80)]
    classes = (values[:, 0] > values[:, 1]) + (values[:, 3] == 1) * 1
    values[40:][random.random((40, 5)) < 0.2] = np.nan
    kb = CASES.fit(table(values, classes, {3}), {"complexity_penalty": 0.2}).knowledge_base
    matrix = similarity_matrix(kb, values, values)
    assert matrix == pytest.approx(matrix.T)
    assert (matrix.diagonal()[:40] == 1).all() and (matrix > 0).all() and (matrix <= 1).all()
    assert len({rule.conditions for rule in kb.rules}) == len(kb.rules)


def test_a_seed_fixes_the_model_and_units_do_not_matter(root):
    wine = read_dataset(root / "data/wine/wine.dat")
    cases = wine.take(slice(None, None, 3))
    assert model_text(CASES.fit(cases)) == model_text(CASES.fit(cases))
    plain = CASES.fit(cases, {"generations": 0}).predict(wine.values)
    for unit in (1e-200, 1e200):
        model = CASES.fit(replace(cases, values=cases.values * unit), {"generations": 0})
        assert (model.predict(wine.values * unit) == plain).all()


def test_one_wild_value_does_not_flatten_its_column():
    values = np.c_[np.linspace(0, 1, 40), np.random.default_rng(0).random(40)]
    rows = table(values, values[:, 0] > 0.5)
    wild = replace(rows, values=np.r_[values[:-1], [[999999, 0.5]]])
    assert accuracy(CASES.fit(wild.take(slice(1, None, 2))), rows.take(slice(0, None, 2))) >= 0.9


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("values", "classes"),
    [
        ([[1]], [0]),
        ([[1], [2], [3]], [0, 0, 0]),
        ([[1], [2], [3]], [0, 1, 2]),
        ([[1], [2], [9]], [0, 0, 2]),
        ([[5, np.nan]] * 3, [1, 1, 1]),
        ([[5, np.nan, 0], [5, np.nan, 0], [5, 1, 1], [5, np.nan, 1]], [0, 0, 1, 1]),
        ([[-1e308, 0], [-1e308, 0], [1e308, 1], [1e308, 1]], [0, 0, 1, 1]),
    ],
)
def test_the_smallest_case_bases_recall_their_cases(values, classes):
    cases = table(values, classes)
    assert accuracy(CASES.fit(cases), cases) == 1


def test_pairs_are_bounded_and_every_problem_has_both_kinds():
    random = np.random.default_rng(0)
    cases = table(random.random((9000, 1)), np.r_[np.arange(3000), np.arange(6000) // 2 + 3000])
    sample = sample_cases(cases, random)
    pairs = pick_pairs(sample, random.random((len(sample), len(sample))), 5)
    assert len(sample) == len(pairs.like) == MOST_CASES
    assert ((pairs.like & pairs.real).sum(axis=1) == 1).all()
    assert ((~pairs.like & pairs.real).sum(axis=1) == 5).all()


def test_ranking_raises_the_rule_that_tells_and_lowers_the_one_that_does_not():
    random = np.random.default_rng(0)
    classes = np.arange(60) % 2
    cases = table(np.c_[classes + random.normal(0, 0.4, 60), random.normal(size=60)], classes)
    pairs = pick_pairs(cases, random.random((60, 60)), 30)
    firing = np.r_[np.ones((1, len(pairs.differences))), np.abs(pairs.differences.T)]
    _, telling, idle = fit_weights(firing, np.array([True, False, False]), np.ones(3), pairs)
    assert telling > 1 > idle
