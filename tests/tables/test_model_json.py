import copy
import json
import random
from dataclasses import MISSING, fields
from math import inf
from pathlib import Path

import numpy as np
import pytest

from keel_fkbel.dataset import Attribute
from keel_fkbel.errors import InputError
from keel_fkbel.formats.model_json import load_model, save_model
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase, Origin
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Reasoning, Rule, TConorm, TNorm
from keel_fkbel.fuzzy.variables import Label, Variable, strong_partition

SAVED = Path(__file__).with_name("model-version-1.json")
WIDTH = Variable(
    Attribute("width", bounds=(0.0, 10.0)),
    (Label("Low", -inf, -inf, 2, 6), Label("High", 2, 6, inf, inf)),
    missing_degrees=(0.25, 0.75),
    base_labels=strong_partition([(0.1 + 0.2, 10)]),
    importance=0.6,
)
COLOUR = Variable(Attribute("colour", "nominal", ("red", 'é "x"', "grey")), unseen=(2,))
KNOWLEDGE = KnowledgeBase(
    (WIDTH, COLOUR),
    Attribute("class", "nominal", ("yes", "no")),
    (
        Rule((Condition(0, (0,)), Condition(1, (0,), missing=True)), (0.8, 0.0), False, 0.3, 0.9),
        Rule((Condition(0, (0,), negated=True),), (0.1, 0.5)),
        Rule((), (0.0, 0.2), secondary=True),
    ),
    (0.4, 0.6),
    Reasoning(TNorm.MINIMUM, TConorm.MAXIMUM, aggregation=Aggregation.WINNING_RULE),
    scale=3.0,
    history=(-1.5, -1.0),
    origin=Origin("fkbel", "Rows were weighted."),
)


def test_every_field_survives_as_strict_json(tmp_path):
    save_model(KNOWLEDGE, tmp_path / "m.json")
    json.loads((tmp_path / "m.json").read_bytes(), parse_constant=pytest.fail)
    assert load_model(tmp_path / "m.json") == KNOWLEDGE


def test_random_models_come_back_whole(tmp_path, random_model):
    for seed in range(30):
        model, rows = random_model(seed)
        save_model(model, tmp_path / "m.json")
        loaded = load_model(tmp_path / "m.json")
        assert loaded == model
        assert loaded.probabilities(rows).tobytes() == model.probabilities(rows).tobytes()


def test_the_sample_sets_every_field():
    conditions = [condition for rule in KNOWLEDGE.rules for condition in rule.conditions]
    attributes = [*KNOWLEDGE.inputs, KNOWLEDGE.target]
    for samples in ([KNOWLEDGE], KNOWLEDGE.variables, KNOWLEDGE.rules, conditions, attributes):
        for field in fields(samples[0]):
            if field.default is not MISSING:
                assert any(getattr(each, field.name) != field.default for each in samples), field


def test_a_version_1_file_predicts_as_worked_by_hand():
    # Width 3 is Low to 0.75, so yes gets 0.6 for red and no gets 0.125; other colours lose rule 1.
    rows = np.array([[3, 0], [3, 1], [3, 2], [9, 0], [np.nan, 0]])
    assert load_model(SAVED).predict(rows).tolist() == [0, 1, 0, 1, 1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "needs a newer"),
        ("keel_fkbel model", "other", "not a keel_fkbel model"),
        ('"rules": [', '"rules": ', r"line \d+: damaged JSON"),
        ('"yes": 0.8', '"yes": 8', r"rules\[0\].then.yes must be from 0 to 1"),
        ('"yes": 0.8', '"yes": NaN', "must be a number"),
        ('"yes": 0.8', '"maybe": 0.8', "not 'maybe'"),
        ('["Low"]', '["Tiny"]', "not 'Tiny'"),
        ("null, 2, 6]", "null, 6, 2]", "must ascend"),
    ],
)
def test_damage_is_named(tmp_path, old, new, cause):
    (tmp_path / "m.json").write_bytes(SAVED.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(InputError, match=cause):
        load_model(tmp_path / "m.json")


def test_any_edit_is_refused_or_gives_a_working_model(tmp_path):
    def members(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from members(node[key])

    chance, original, opened = random.Random(1), json.loads(SAVED.read_bytes()), 0
    junk = [None, -1, 0, 7, 10**400, "", "nominal", "\ud800", [], [0], {}, True, inf]
    for _ in range(600):
        edited = copy.deepcopy(original)
        node, key = chance.choice(list(members(edited)))
        node[key] = chance.choice(junk)
        (tmp_path / "m.json").write_text(json.dumps(edited))
        try:
            model = load_model(tmp_path / "m.json")
        except InputError:
            continue
        opened += 1
        assert model.probabilities(np.array([[3.0, 1.0]])).sum() == pytest.approx(1)
    assert 0 < opened < 200
