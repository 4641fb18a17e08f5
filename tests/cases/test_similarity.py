"""The formula, retrieval and the vote, on a case base worked by hand."""

import json
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from keel_fkbel.analysis.retrieval import matches
from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.model_json import load_model, model_text, save_model
from keel_fkbel.fuzzy import similarity
from keel_fkbel.fuzzy.case_base import CaseBase
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Reasoning, Rule
from keel_fkbel.fuzzy.similarity import SIMILARITY, difference_of, similarity_matrix
from keel_fkbel.fuzzy.variables import Variable, strong_partition
from keel_fkbel.learners.cases.reduction import reduced

INPUTS = Attribute("heat"), Attribute("noise", "nominal", ("hum", "knock", "hiss"))
LABELS = strong_partition([(-10, 0), (0, 10)], ("Negative", "Zero", "Positive"))
RULES = KnowledgeBase(
    (
        Variable(difference_of(INPUTS[0]), LABELS, (0.25, 0.5, 0.25)),
        Variable(difference_of(INPUTS[1]), (), (0.4, 0.6)),
    ),
    SIMILARITY,
    (
        Rule((Condition(0, (1,)), Condition(1, (0,))), (0, 1)),  # Zero AND Same: 1
        Rule((Condition(0, (2,)),), (1, 0)),  # Positive: 0
        Rule((Condition(0, (1, 2)), Condition(1, (1,))), (1, 0)),  # Zero OR Positive, Different: 0
    ),
    (1.0, 0.0),
    Reasoning(aggregation=Aggregation.SIMILARITY),
)
CASES = Dataset(
    INPUTS,
    Attribute("fault", "nominal", ("seal", "bearing")),
    np.array([[66.0, 0], [68, 0], [62, 0], [70, 2], [np.nan, 0]]),
    np.array([0, 1, 0, 1, 1], np.int32),
    left_out={"repair": np.array(["reseal", "grease", "", "swap", "=1+1"], object)},
)
BASE = CaseBase(RULES, CASES, neighbours=2)
PROBLEM = np.array([[70.0, 0]])


def test_sim_is_the_papers_formula():
    # Differences of +4, +2 and +8 are Zero to 0.6, 0.8 and 0.2, and Positive to the rest.
    # Case 4 fires only the third rule. Case 5's missing heat gives 0.5 / (0.5 + 0.25).
    expected = [0.6, 0.8, 0.2, 0, 2 / 3]
    assert similarity_matrix(RULES, PROBLEM, CASES.values)[0] == pytest.approx(expected)


def test_the_difference_is_problem_minus_case():
    # -4 is Zero to 0.6, and no rule tests Negative: 0.6 / 0.6.
    assert similarity_matrix(RULES, CASES.values[:1], PROBLEM)[0, 0] == 1


def test_weights_scale_the_firing():
    halved = replace(RULES, rules=(replace(RULES.rules[0], weights=(0, 0.5)), *RULES.rules[1:]))
    assert similarity_matrix(halved, PROBLEM, CASES.values)[0, 0] == pytest.approx(0.3 / 0.7)


def test_sim_is_0_where_no_rule_fires_and_all_cases_then_vote_alike():
    cold = np.array([[0.0, 0]])
    known = replace(BASE, cases=CASES.take(slice(3)))
    assert not similarity_matrix(RULES, cold, known.cases.values).any()
    assert known.probabilities(cold)[0] == pytest.approx([2 / 3, 1 / 3])


def test_neighbours_vote_with_their_squared_odds_times_their_weight():
    seal, bearing = (0.6 / 0.41) ** 2, (0.8 / 0.21) ** 2
    base = replace(BASE, cases=CASES.take(slice(4)))
    assert base.probabilities(PROBLEM)[0, 0] == pytest.approx(seal / (seal + bearing))
    assert base.predict(PROBLEM).tolist() == [1]
    heavy = replace(base, cases=replace(base.cases, weights=np.array([7.0, 1, 1, 1])))
    assert heavy.predict(PROBLEM).tolist() == [0]


def test_a_match_has_its_columns_and_rules_that_add_up_to_its_similarity():
    (found,) = matches(BASE, PROBLEM, 99)
    assert [match.number for match in found] == [2, 5, 1, 3, 4]
    assert (found[0].solution, found[0].columns) == ("bearing", {"repair": "grease"})
    assert found[1].values == {"heat": None, "noise": "hum"}
    assert found[0].reasons == [
        "+0.800  rule 1: heat IS Zero [+2] AND noise IS Same",
        "-0.200  rule 2: heat IS Positive [+2]",
    ]


def test_blocks_and_ties_change_nothing(monkeypatch):
    random = np.random.default_rng(0)
    values = np.c_[random.integers(60, 75, 90), random.integers(0, 3, 90)].astype(float)
    base = replace(BASE, cases=Dataset(INPUTS, CASES.target, values, np.arange(90) % 2))
    whole, votes = similarity_matrix(RULES, values, values), base.probabilities(values)
    monkeypatch.setattr(similarity, "CELLS", 8 * 20)
    found, degrees = base.nearest(values, 7)
    assert (found == np.argsort(-whole, axis=1, kind="stable")[:, :7]).all()
    assert (degrees == -np.sort(-whole)[:, :7]).all()
    shuffled = replace(base, cases=base.cases.take(random.permutation(90)))
    assert shuffled.probabilities(values) == pytest.approx(votes)


def test_predicting_never_holds_all_pairs():
    values = np.c_[np.linspace(0, 100, 2000), np.zeros(2000)]
    base = replace(BASE, cases=Dataset(INPUTS, CASES.target, values, np.arange(2000) % 2))
    base.predict(values[:1])
    tracemalloc.start()
    base.predict(values)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 2000**2 / 4


def test_a_case_does_not_vote_on_itself_in_leave_one_out():
    values = np.array([[0.0, 0], [0, 0], [0, 1], [0, 1]])
    cases = Dataset(INPUTS, CASES.target, values, np.array([0, 1, 1, 1]))
    assert CaseBase(RULES, cases, 1).leave_one_out_accuracy() == 0.5


def test_reducing_keeps_the_case_that_serves_its_class_best():
    rules = replace(RULES, rules=(Rule((), (0, 1)), Rule((Condition(0, (0, 2)),), (1, 0))))
    values = np.c_[[1.0, 2, 3, 30, 50], np.zeros(5)]
    base = CaseBase(rules, replace(CASES, values=values, classes=np.array([0, 0, 0, 0, 1])), 2)
    assert reduced(base, 1).cases.left_out["repair"].tolist() == ["grease", "=1+1"]
    assert reduced(base, 2).cases.values[:, 0].tolist() == [2, 30, 50]


def test_json_holds_the_whole_model(tmp_path):
    base = replace(BASE, cases=replace(CASES, weights=np.arange(1.0, 6)))
    save_model(base, tmp_path / "m.json")
    loaded = load_model(tmp_path / "m.json")
    assert '[null, "hum", "bearing", "=1+1"]' in model_text(loaded)
    assert loaded.knowledge_base == RULES
    assert (loaded.probabilities(CASES.values) == base.probabilities(CASES.values)).all()


@pytest.mark.parametrize(
    ("key", "value", "fault"),
    [
        ("cases", [], "cases must hold a case"),
        ("cases", [[1, "hum", "seal"]], r"cases\[0\] must hold 4 items"),
        ("cases", [[1, "roar", "seal", ""]], r"cases\[0\]\[1\] must be one of"),
        ("cases", [[1, "hum", None, ""]], r"cases\[0\]\[2\] must be text"),
        ("neighbours", 0, "neighbours must be a count"),
        ("weights", [1, 1, 0, 1, 1], "weights must all be above 0"),
        ("inputs", [], "similarity must conclude"),
    ],
)
def test_damaged_json_is_named(tmp_path, key, value, fault):
    (tmp_path / "m.json").write_text(json.dumps(json.loads(model_text(BASE)) | {key: value}))
    with pytest.raises(InputError, match=fault):
        load_model(tmp_path / "m.json")
