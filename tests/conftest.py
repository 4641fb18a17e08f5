from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest

from keel_fkbel.dataset import Attribute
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
from keel_fkbel.fuzzy.variables import Label, Variable, strong_partition

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return ROOT


AWKWARD_NAMES = (
    *("<script>", "$x_1$", "=1+1", "two words", "IF", "Missing", "true", "a(b)", "1", "2.5"),
    *('say "hi"', "back\\slash", "line\nbreak", "#", "%", "@x", "a,b", "a:b", "año", "a--b-"),
    *("x", "X", "min", "any", "not", "real", "unseen", "'''", "{}", "a_b", "a b", " ", "\u2028"),
)


@pytest.fixture(scope="session")
def random_model():
    """(seed, **reasoning) -> a knowledge base with every feature, and rows to try it on."""
    return _random_model


def _random_model(seed, secondary=True, missing=True, **reasoning):
    random = Random(seed)
    names = random.sample(AWKWARD_NAMES, 5)
    variables = tuple(_random_variable(random, name) for name in names[1:])
    variables += (Variable(Attribute("without labels")),)
    target = Attribute(names[0], "nominal", (*random.sample(AWKWARD_NAMES, random.randint(1, 4)),))
    count = len(target.values)
    rules = []
    for _ in range(random.choice((0, 2, 6, 10, 10))):
        tested = random.choices(range(4), k=random.choice((0, *[1, 2, 3] * 5)))
        conditions = [_random_condition(random, variables, index, missing) for index in tested]
        weights = [0.0] * count
        for index in random.choices(range(count), k=random.choice((1, 1, 3))):
            weights[index] = random.choice((0.1, 0.2, 0.3, 1.0, random.random()))
        rules.append(Rule(tuple(conditions), tuple(weights), secondary and random.random() < 0.2))
    kinds = dict(t_norm=TNorm, t_conorm=TConorm, weighting=Weighting, aggregation=Aggregation)
    operators = {name: random.choice(reasoning.get(name, [*kind])) for name, kind in kinds.items()}
    met = [index == 0 or any(rule.weights[index] for rule in rules) for index in range(count)]
    fallback = tuple(random.choice((0.25, random.random())) * is_met for is_met in met)
    scale = random.choice((None, 3.7))
    kb = KnowledgeBase(variables, target, tuple(rules), fallback, Reasoning(**operators), scale)
    rows = [[_random_cell(random, each, missing) for each in variables] for _ in range(60)]
    return kb, np.array(rows, float)


def _random_variable(random, name):
    names = tuple(random.sample(AWKWARD_NAMES, random.randint(1, 5)))
    degrees = tuple(round(random.random() / 2, 2) for _ in names) * (random.random() < 0.7)
    if random.random() < 0.4:
        unseen = (len(names) - 1,) * (random.random() < 0.3)
        return Variable(Attribute(name, "nominal", names), (), degrees, unseen)
    points = sorted(point / 10 for point in random.sample(range(-50, 50), 2 * len(names)))
    flat_tops = random.random() < 0.5
    slopes = zip(points[::2], points[1::2], strict=True) if flat_tops else pairwise(points)
    labels = strong_partition([*slopes][: len(names) - 1], names)
    if random.random() < 0.2:  # labels that overlap freely and end, as a user's may
        spread = [sorted(random.choices(range(-5, 6), k=4)) for _ in names]
        labels = tuple(Label(n, *map(float, p)) for n, p in zip(names, spread, strict=True))
    attribute = Attribute(name, random.choice(("real", "integer")), (), (-5.0, 5.0))
    return Variable(attribute, labels, degrees)


def _random_condition(random, variables, index, missing):
    count, tests_missing = len(variables[index].term_names), missing and random.random() < 0.2
    terms = sorted(random.sample(range(count), random.randint(not tests_missing, min(count, 3))))
    return Condition(index, tuple(terms), tests_missing, random.random() < 0.3)


def _random_cell(random, variable, missing):
    if (missing or variable.attribute.is_nominal) and random.random() < 0.15:
        return np.nan
    if variable.attribute.is_nominal:
        return random.randrange(len(variable.term_names))
    return random.randint(-600, 600) / 100 + 0.003
