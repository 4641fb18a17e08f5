"""The learner on tables whose truth is known."""

from dataclasses import replace

import numpy as np
import pytest

from keel_fkbel.errors import InputError
from keel_fkbel.formats.model_json import model_text
from keel_fkbel.learners.fkbel.method import FKBEL, PARAMETERS
from keel_fkbel.learners.fkbel.stages import growing_samples
from keel_fkbel.learners.method import FitContext


def held_out(dataset, rows, **given):
    """A model of the first rows, and its accuracy on the others."""
    model, test = FKBEL.fit(dataset.take(slice(rows)), given), dataset.take(slice(rows, None))
    return model, test.accuracy(model.predict(test.values))


@pytest.mark.parametrize("rows", [400, 20_000])
def test_it_finds_an_xor_among_noise(rows, table):
    values = np.random.default_rng(0).normal(size=(rows + 2000, 10))
    model, accuracy = held_out(table(values, values[:, 2] * values[:, 7] > 0), rows)
    assert accuracy > 0.9
    assert set(model.used_variables[:2]) == {2, 7}


def test_the_swarm_moves_labels_to_a_threshold(table):
    values = np.random.default_rng(0).random((4000, 1))
    step = table(values, values[:, 0] > 0.3)
    moved, still = (held_out(step, 2000, max_rules=2, swarm_moves=n) for n in (10, 0))
    assert moved[1] > 0.99
    assert moved[0].history[-1] < 0.8 * still[0].history[-1]


def test_a_wide_table_is_screened_but_keeps_its_columns(table):
    values = np.random.default_rng(0).normal(size=(600, 1500))
    model, accuracy = held_out(table(values, values[:, 1234] + values[:, 77] > 0), 200)
    assert accuracy > 0.9
    assert len(model.variables) == 1500 and set(model.used_variables[:2]) == {77, 1234}


def test_a_nominal_with_thousands_of_values_is_used_only_if_it_tells(table):
    random = np.random.default_rng(0)
    values = np.c_[random.integers(3000, size=35_000), random.normal(size=35_000)]
    telling = random.integers(2, size=3000)[values[:, 0].astype(int)]
    assert held_out(table(values, telling, nominal=[0]), 30_000)[1] > 0.99
    unrelated = values[:, 1] + random.logistic(size=35_000) > 0
    assert held_out(table(values, unrelated, nominal=[0]), 6000)[0].used_variables == [1]


def test_being_missing_is_learnt(table):
    random = np.random.default_rng(0)
    values, missing = random.normal(size=(600, 3)), random.random(600) < 0.4
    values[missing, 1] = np.nan
    model, accuracy = held_out(table(values, missing), 300)
    assert accuracy == 1
    assert any(each.missing for rule in model.rules for each in rule.conditions)


@pytest.mark.parametrize(("factor", "shift"), [(1e-300, 0), (1e300, 0), (1, 1.8e9)])
def test_units_do_not_matter(factor, shift, wine):
    rescaled = replace(wine, values=wine.values * factor + shift)
    assert rescaled.accuracy(FKBEL.fit(rescaled).predict(rescaled.values)) > 0.97


def test_probabilities_are_near_the_true_ones(table):
    random = np.random.default_rng(0)
    values = random.normal(size=(20_000, 2))
    truth = 1 / (1 + np.exp(-2 * values[:, 0] + 1))
    model = FKBEL.fit(table(values, random.random(20_000) < truth))
    assert np.abs(model.probabilities(values)[:, 1] - truth).mean() < 0.03


def test_balanced_puts_the_boundary_midway_between_unequal_classes(table):
    rare = np.arange(6000) < 300
    values = np.random.default_rng(0).normal(size=(6000, 1)) + 2 * rare[:, None]
    plain, balanced = (
        FKBEL.fit(table(values, rare), {"class_weight": kind}).predict(np.c_[[0.7, 1.3, 3.2]])
        for kind in ("None", "Balanced")
    )
    # Bayes's boundaries are at 2.47 and at 1.
    assert (plain.tolist(), balanced.tolist()) == ([0, 0, 1], [0, 1, 1])


@pytest.mark.parametrize("rows", [700, 7000])
def test_threads_change_nothing_and_the_seed_does(rows, rings):
    dataset = rings.take(np.arange(rows) % len(rings))
    one, three, other = (
        model_text(FKBEL.fit(dataset, {"threads": threads, "seed": seed}))
        for threads, seed in ((1, 5), (3, 5), (1, 6))
    )
    assert one == three != other


def test_ctrl_c_ends_a_fit_at_the_next_generation(rings):
    seen = []

    def interrupt(done, total):
        seen.append((done, total))
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        FKBEL.fit(rings, {"generations": 100_000}, FitContext(progress=interrupt))
    assert seen == [(1, 100_000), (2, 100_000), (3, 100_000)]


def test_too_many_genes_are_refused(table):
    values = np.arange(4000)[:, None] % 2000
    sizes = {"population_size": 1000, "max_rules": 500}
    with pytest.raises(InputError, match="2000 terms"):
        FKBEL.fit(table(values, values[:, 0] % 2, nominal=[0]), sizes)


@pytest.mark.parametrize("generations", [1, 2, 3, 40])
def test_stages_share_out_the_generations_and_end_on_all_rows(generations):
    rows, shares = zip(*growing_samples(4096, 130_000, generations), strict=True)
    assert sum(shares) == generations and min(shares) >= 1
    assert list(rows) == sorted(set(rows)) and rows[-1] == 130_000


@pytest.mark.parametrize("seed", range(150))
def test_any_options_on_any_table_give_a_sound_model(seed, table):
    random = np.random.default_rng(seed)
    rows = random.choice([1, 2, 7, 30, 200, 1300])
    values = random.normal(size=(rows, 4)) * 10.0 ** random.integers(-9, 9, size=4)
    values[:, 1], values[:, 2] = random.integers(6, size=rows), values[:, 2] > 0
    classes = (values[:, 0] > 0) + (values[:, 1] > 3) * random.integers(4, size=rows)
    values[1:][random.random((rows - 1, 4)) < random.choice([0, 0.2, 0.9])] = np.nan
    weights = random.exponential(size=rows) if seed % 3 == 0 else None
    given = {
        each.key: random.choice(each.choices)
        for each in PARAMETERS
        if each.choices and random.random() < 0.4
    }
    if "consequent" in given:
        given.pop("rule_weight", None)
    sizes = {"max_rules": 9, "max_conditions": 5, "population_size": 6, "generations": 7}
    given |= {key: random.integers(1, end) for key, end in sizes.items()}
    given["labels"] = random.integers(2, 16)

    model = FKBEL.fit(table(values, classes, nominal=[1], weights=weights), given)
    assert 1 <= len(model.rules) <= given["max_rules"]
    for rule in model.rules:
        tested = [each.variable for each in rule.conditions]
        assert len(set(tested)) == len(tested) <= given["max_conditions"]
        assert min(rule.weights) >= 0 and 0 < max(rule.weights) <= 1
    for variable in model.variables:
        for lower, upper in zip(variable.labels, variable.labels[1:], strict=False):
            assert lower.b <= lower.c == upper.a < lower.d == upper.b
    assert model.probabilities(values).sum(axis=1) == pytest.approx(1)
    assert set(model.predict(values)) <= set(classes)
