"""Inference, statistics and explanations, against a worked example and the textbook."""

import pickle
from dataclasses import replace
from functools import reduce
from itertools import product
from math import exp, isnan, nan, sqrt

import numpy as np
import pytest

from keel_fkbel.analysis.explanation import explanations
from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.fuzzy import statistics
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import (
    Aggregation,
    Condition,
    Reasoning,
    Rule,
    TConorm,
    TNorm,
    Weighting,
)
from keel_fkbel.fuzzy.variables import Variable, strong_partition

HEAT = Variable(Attribute("heat"), strong_partition([(0, 10), (10, 20)]), (0.2, 0.5, 0.3))
WIND = Variable(Attribute("wind"), strong_partition([(0, 10)]))
SKY = Variable(Attribute("sky", "nominal", ("clear", "rain", "snow")), unseen=(2,))
WEATHER = KnowledgeBase(
    (HEAT, WIND, SKY),
    Attribute("play", "nominal", ("no", "yes")),
    (
        Rule((Condition(0, (1,)), Condition(1, (0,))), (0, 1.0)),
        Rule((Condition(2, (0,)),), (0, 0.2)),
        Rule((Condition(0, (0,)),), (0.9, 0)),
    ),
    fallback=(0.25, 0.75),
)
ROW = np.array([[4.0, 2.0, 0.0]])  # heat: Low 0.6, Medium 0.4; wind: Low 0.8; sky: clear
UNCOVERED = np.array([[30.0, 0.0, 1.0]])


@pytest.mark.parametrize(
    ("reasoning", "scores", "winner"),
    [
        (Reasoning(), (0.54, 0.32 + 0.2), 0),
        (Reasoning(t_norm=TNorm.MINIMUM), (0.54, 0.4 + 0.2), 1),
        (Reasoning(t_norm=TNorm.LUKASIEWICZ), (0.54, 0.2 + 0.2), 0),
        (Reasoning(t_norm=TNorm.DRASTIC), (0.54, 0.2), 0),
        (Reasoning(aggregation=Aggregation.WINNING_RULE), (0.54, 0.32), 0),
        (Reasoning(aggregation=Aggregation.MEAN), (0.54, 0.26), 0),
        (Reasoning(weighting=Weighting.CONTRAST), (sqrt(0.54), 0.32**2 + 0.2**2), 0),
    ],
)
def test_hand_worked_scores(reasoning, scores, winner):
    kb = replace(WEATHER, reasoning=reasoning)
    assert kb.engine.scores(ROW)[0] == pytest.approx(scores)
    assert kb.predict(ROW) == [winner]


def test_probabilities_are_shares_or_a_softmax():
    assert WEATHER.probabilities(ROW)[0, 0] == pytest.approx(0.54 / 1.06)
    assert replace(WEATHER, scale=5).probabilities(ROW)[0, 0] == pytest.approx(1 / (1 + exp(-0.1)))


def test_an_uncovered_row_gets_the_fallback():
    assert WEATHER.predict(UNCOVERED) == [1]
    assert WEATHER.predict(UNCOVERED, uncovered=-1) == [-1]
    assert replace(WEATHER, scale=5).probabilities(UNCOVERED).tolist() == [[0.25, 0.75]]
    (why,) = explanations(WEATHER, UNCOVERED)
    assert (why.prediction, why.margin, why.rules) == ("yes", 0, ())
    assert "the default class" in str(why)


def test_a_tie_but_for_rounding_goes_to_the_first_class():
    rules = Rule((), (0.3, 0.1)), Rule((), (0, 0.2))
    assert replace(WEATHER, rules=rules).predict(ROW) == [0]


def test_memory_order_and_pickling_change_nothing():
    rows = np.random.default_rng(0).integers(0, 12, (700, 6)).astype(float)
    expected = WEATHER.engine.scores(rows[:, ::2].copy())
    copy = pickle.loads(pickle.dumps(WEATHER))
    for values in (rows[:, ::2], np.asfortranarray(rows[:, ::2]), rows[:, ::2].astype(int)):
        assert (copy.engine.scores(values) == expected).all()


def test_hand_worked_explanation():
    (why,) = explanations(WEATHER, ROW)
    assert str(why) == (
        "Prediction: no (probability 0.509), ahead of yes by 0.020\n"
        "Scores: no 0.540, yes 0.520\n\n"
        "Rule 3 fires at 0.600 and adds 0.540 to no\n"
        "  0.600  heat IS Low  [heat = 4]\n\n"
        "Rule 1 fires at 0.320 and adds 0.320 to yes\n"
        "  0.400  heat IS Medium  [heat = 4]\n"
        "  0.800  wind IS Low  [wind = 2]\n\n"
        "Rule 2 fires at 1.000 and adds 0.200 to yes\n"
        "  1.000  sky IS clear  [sky = clear]"
    )


def test_hand_worked_statistics():
    values = np.array([[4, 2, 0], [0, 0, 1], [10, 0, 1]], float)
    table = Dataset(
        WEATHER.inputs, WEATHER.target, values, np.array([1, 0, 1]), np.array([2, 1, 1])
    )
    never = Rule((Condition(1, (1,)), Condition(0, (2,))), (1, 0))
    kb = statistics.with_statistics(replace(WEATHER, rules=(*WEATHER.rules, never)), table)
    assert [rule.support for rule in kb.rules] == pytest.approx([1.64 / 4, 2 / 4, 1 / 4, 0])
    assert [rule.confidence for rule in kb.rules] == pytest.approx([1, 1, 1 / 2.2, None])
    first = np.std([0.32, 0.32, 0, 1])
    heat = np.corrcoef([0.4, 0.4, 0, 1], [1, 1, 0, 1])[0, 1] ** 2 + 0.02
    wind = np.corrcoef([0.8, 0.8, 1, 1], [1, 1, 0, 1])[0, 1] ** 2 + 0.02
    moved = first * np.array([heat, wind, 0]) / (heat + wind)
    moved += [0.9 * np.std([0.6, 0.6, 1, 0]), 0, 0.2 * np.std([1, 1, 0, 0])]
    assert [variable.importance for variable in kb.variables] == pytest.approx(moved / moved.sum())


def test_statistics_do_not_depend_on_the_blocks(monkeypatch):
    random = np.random.default_rng(1)
    kb, values = random_case(random, Reasoning())
    table = Dataset(kb.inputs, kb.target, values, random.integers(3, size=len(values)))
    whole = [rule.support for rule in statistics.with_statistics(kb, table).rules]
    monkeypatch.setattr(statistics, "CELLS", 1)
    in_blocks = [rule.support for rule in statistics.with_statistics(kb, table).rules]
    assert in_blocks == pytest.approx(whole)


AND = [lambda x, y: x * y, min, lambda x, y: max(x + y - 1, 0), lambda x, y: x * y * (1 in (x, y))]
OR = [
    lambda x, y: x + y - x * y,
    max,
    lambda x, y: min(x + y, 1),
    lambda x, y: 1 if x and y else x + y,
]


def textbook_truth(kb, condition, row):
    variable, x = kb.variables[condition.variable], row[condition.variable]
    if isnan(x) or x in variable.unseen:
        degrees = [condition.missing]
        degrees += [
            variable.missing_degrees[t] for t in condition.terms if variable.missing_degrees
        ]
    elif variable.labels:
        corners = (np.clip(variable.labels[term].points, -99, 99) for term in condition.terms)
        degrees = [np.interp(x, points, [0, 1, 1, 0]) for points in corners]
    else:
        degrees = [x in condition.terms]
    union = round(reduce(OR[kb.reasoning.t_conorm], map(float, degrees), 0.0), 12)
    return 1 - union if condition.negated else union


def textbook_scores(kb, row):
    for secondary in (False, True):
        votes = [[], [], []]
        for rule in (rule for rule in kb.rules if rule.secondary == secondary):
            truths = (textbook_truth(kb, condition, row) for condition in rule.conditions)
            firing = reduce(AND[kb.reasoning.t_norm], truths, 1.0)
            for cast, weight in zip(votes, rule.weights, strict=True):
                vote = firing * weight
                if kb.reasoning.weighting == Weighting.CONTRAST:
                    vote = vote**2 if vote < 0.5 else sqrt(vote)
                cast += [vote] * (vote > 0)
        combine = {Aggregation.WINNING_RULE: max, Aggregation.MEAN: np.mean}
        scores = [combine.get(kb.reasoning.aggregation, sum)(cast or [0]) for cast in votes]
        if any(scores):
            break
    return scores


def random_case(random, reasoning):
    """Rules with unions, negations, missing values and a secondary level; over a block of rows."""

    def condition(variable):
        count = len(WEATHER.variables[variable].term_names)
        terms = sorted(random.choice(count, random.integers(1, count), replace=False).tolist())
        return Condition(variable, tuple(terms), random.random() < 0.2, random.random() < 0.3)

    rules = tuple(
        Rule(
            tuple(map(condition, random.choice(3, random.integers(1, 4), replace=False).tolist())),
            tuple((random.random(3) * (random.random(3) < 0.5)).tolist()),
            secondary=number % 2 == 0,
        )
        for number in range(8)
    )
    target = Attribute("class", "nominal", ("a", "b", "c"))
    values = np.column_stack([random.uniform(-3, 23, (270, 2)), random.integers(3, size=270)])
    values[random.random(values.shape) < 0.1] = nan
    return KnowledgeBase(WEATHER.variables, target, rules, (0.2, 0.5, 0.3), reasoning), values


@pytest.mark.parametrize(
    ("t_norm", "weighting", "aggregation"), list(product(TNorm, Weighting, Aggregation))
)
def test_every_reasoning_method_follows_the_textbook(t_norm, weighting, aggregation):
    reasoning = Reasoning(t_norm, TConorm(t_norm), weighting, aggregation)
    kb, values = random_case(np.random.default_rng([t_norm, weighting, aggregation]), reasoning)
    expected = np.array([textbook_scores(kb, row) for row in values.tolist()])
    np.testing.assert_allclose(kb.engine.scores(values), expected, atol=1e-9)
    assert (kb.predict(values) == np.where(expected.any(axis=1), expected.argmax(axis=1), 1)).all()
    for why, scores in zip(explanations(kb, values), expected, strict=True):
        for label, score in why.scores.items():
            assert abs(sum(rule.contributions.get(label, 0) for rule in why.rules) - score) < 1e-14
        assert abs(why.margin - np.diff(np.sort(scores))[-1]) < 1e-9
