"""Each option changes what is learnt, in the way that its name says."""

import numpy as np
import pytest

from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.rules import Aggregation, Reasoning, TConorm, TNorm, Weighting
from keel_fkbel.learners.fkbel.method import FKBEL

QUICK = {"generations": 12}
NUMBERS = {
    "labels": 7,
    "max_rules": 3,
    "max_conditions": 1,
    "complexity_penalty": 8,
    "population_size": 7,
    "generations": 5,
    "crossover_probability": 0,
    "mutation_probability": 0.3,
    "swarm_moves": 0,
    "inertia": 0.9,
    "personal_memory": 0.2,
    "swarm_memory": 2,
}
TESTED_APART = {"stagnation", "time_limit", "threads"}


def fit(dataset, **given):
    return FKBEL.fit(dataset, QUICK | given)


def searched(model):
    """What the search found, without the settings that the model merely repeats."""
    return model.history, model.rules, [variable.labels for variable in model.variables]


@pytest.mark.parametrize(
    "parameter",
    [each for each in FKBEL.parameters if each.key not in TESTED_APART],
    ids=lambda each: each.key,
)
def test_no_two_values_of_a_parameter_search_alike(parameter, rings):
    values = [each for each in parameter.choices if each != "Auto"]
    values = values or [QUICK.get(parameter.key, parameter.default), NUMBERS[parameter.key]]
    found = [searched(fit(rings, **{parameter.key: value})) for value in values]
    assert all(found.count(each) == 1 for each in found)


@pytest.mark.parametrize(
    ("given", "reasoning"),
    [
        ({}, Reasoning()),
        ({"t_norm": "Minimum", "t_conorm": "Dual"}, Reasoning(TNorm.MINIMUM, TConorm.MAXIMUM)),
        ({"t_conorm": "Dual"}, Reasoning(t_conorm=TConorm.PROBABILISTIC_SUM)),
        ({"t_norm": "Lukasiewicz"}, Reasoning(TNorm.LUKASIEWICZ)),
        ({"t_norm": "Drastic"}, Reasoning(TNorm.DRASTIC)),
        ({"weighting": "Contrast"}, Reasoning(weighting=Weighting.CONTRAST)),
        ({"reasoning": "Winning_Rule"}, Reasoning(aggregation=Aggregation.WINNING_RULE)),
        ({"reasoning": "Arithmetic_Mean"}, Reasoning(aggregation=Aggregation.MEAN)),
    ],
)
def test_training_counts_the_errors_of_the_inference_that_predicts(given, reasoning, table):
    # Whole numbers and labels that stay on them: neither bins nor rounding can blur the count.
    random = np.random.default_rng(1)
    values = random.integers(17, size=(600, 3))
    classes = (values.sum(axis=1) + random.integers(8, size=600)) // 12 % 3
    dataset = table(values, classes)
    model = fit(
        dataset,
        **given,
        labels=5,
        base_labels="Even",
        swarm_moves=0,
        soft_targets="No",
        fitness="Accuracy",
        rule_weight="Certainty_Factor",
        complexity_penalty=0,
    )
    assert model.reasoning == reasoning
    errors = np.mean(model.predict(dataset.values) != classes)
    assert errors == pytest.approx(model.history[-1], abs=0.005)


@pytest.mark.parametrize(
    ("kind", "formula"),
    [
        ("Certainty_Factor", lambda own, others: own),
        ("Penalized_Certainty_Factor", lambda own, others: own - others),
        ("Average_Penalized_Certainty_Factor", lambda own, others: own - others / 2),
    ],
)
def test_weights_follow_their_formula(kind, formula, rings):
    model = fit(rings, rule_weight=kind, soft_targets="No")
    for rule, firing in zip(model.rules, model.engine.firing(rings.values).T, strict=True):
        own = firing[rings.classes == rule.conclusion].sum() / firing.sum()
        assert max(rule.weights) == pytest.approx(formula(own, 1 - own), abs=1e-3)


def test_consequents(rings):
    bare, degrees = (fit(rings, consequent=kind).rules for kind in ("Class", "Degree_Per_Class"))
    assert all(sorted(rule.weights) == [0, 0, 1] for rule in bare)
    assert any(np.count_nonzero(rule.weights) == 3 for rule in degrees)


def test_only_any_union_joins_labels_that_lie_apart(table):
    values = np.random.default_rng(0).random((1500, 1))
    bands = table(values, np.cos(4 * np.pi * values[:, 0]) > 0)

    def has_gap(form):
        rules = fit(bands, condition_form=form, generations=40, max_rules=2).rules
        conditions = [each for rule in rules for each in rule.conditions if not each.negated]
        return any((np.diff(each.terms) > 1).any() for each in conditions)

    assert has_gap("Any_Union") and not has_gap("Neighbouring_Labels")


def test_limits_hold(rings):
    model = fit(rings, max_rules=4, max_conditions=2, labels=3, complexity_penalty=0)
    assert len(model.rules) == 4
    assert max(len(rule.conditions) for rule in model.rules) == 2
    assert len(model.variables[0].labels) == 3


def test_without_the_swarm_even_labels_stay_even(table):
    values = np.linspace(0, 10, 101)[:, None] ** 2
    model = fit(table(values, values[:, 0] > 30), labels=5, base_labels="Even", swarm_moves=0)
    assert [label.b for label in model.variables[0].labels[1:]] == [25, 50, 75, 100]


def test_the_classic_preset_is_the_plain_reading_and_yields_to_the_user(wine):
    plain = {
        "base_labels": "Even",
        "mutation": "Random",
        "fitness": "Accuracy",
        "rule_weight": "Certainty_Factor",
        "reasoning": "Winning_Rule",
    }
    assert plain.items() <= FKBEL.settings({"preset": "Classic"}).items()
    assert FKBEL.settings({"preset": "Classic", "mutation": "Guided"})["mutation"] == "Guided"
    assert wine.accuracy(FKBEL.fit(wine, {"preset": "Classic"}).predict(wine.values)) > 0.9


def test_stagnation_and_time_stop_the_search(wine):
    endless = {"generations": 300, "soft_targets": "No", "swarm_moves": 0}
    assert len(fit(wine, **endless, stagnation=0).history) == 300
    stopped = fit(wine, **endless, stagnation=5).history
    assert len(stopped) < 300 and len(set(stopped[-6:])) == 1
    assert len(fit(wine, **endless, stagnation=0, time_limit=1e-9).history) == 1


@pytest.mark.parametrize(
    "given",
    [
        {"consequent": "Class", "rule_weight": "Certainty_Factor"},
        {"consequent": "Degree_Per_Class", "rule_weight": "Penalized_Certainty_Factor"},
    ],
)
def test_a_senseless_combination_is_refused_by_name(given):
    with pytest.raises(InputError) as refusal:
        FKBEL.settings(given)
    assert all(value in str(refusal.value) for value in given.values())
