import re
from dataclasses import replace
from math import inf, nan
from random import Random

import numpy as np
import pytest

from keel_fkbel.dataset import Attribute
from keel_fkbel.errors import InputError
from keel_fkbel.formats.data_base_parser import read_labels
from keel_fkbel.formats.knowledge_text import (
    data_base_text,
    knowledge_text,
    missing_worth,
    rule_base_text,
    rule_text,
)
from keel_fkbel.formats.model_json import load_model
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase, Origin
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Rule
from keel_fkbel.fuzzy.variables import Label, Variable, strong_partition

TOY = KnowledgeBase(
    (
        Variable(Attribute("width"), strong_partition([(0, 1), (1, 2.5)]), (0.1, 0.2, 0.7)),
        Variable(Attribute("eye colour", "nominal", ("red", "or", "green")), unseen=(2,)),
    ),
    Attribute("class", "nominal", ("yes", "no")),
    (
        Rule((Condition(0, (0, 1)), Condition(1, (0,))), (0.8, 0.0)),
        Rule((), (0.0, 0.25)),
    ),
    (0.4, 0.6),
)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "model.txt").write_bytes(text.encode(encoding))
        return tmp_path / "model.txt"

    return save


def test_the_rule_base_has_the_agreed_layout():
    lines = rule_base_text(TOY, 0.9, 2 / 3).splitlines()
    assert lines[0] == "@Number of rules: 2"
    assert [line for line in lines if re.match(r"\s*\d+:", line)] == [
        '1: IF width IS (Low OR Medium) AND "eye colour" IS red THEN yes with Rule Weight: 0.8',
        "2: IF TRUE THEN no with Rule Weight: 0.25",
    ]
    assert "#   width IS (Low OR Medium): 0.3" in lines
    assert [line.split("  #")[0] for line in lines[-4:]] == [
        "@Conditions per rule: 1.00",
        "@Reasoning method: Sum",
        "@Training accuracy: 90.00%",
        "@Test accuracy: 66.67%",
    ]


@pytest.mark.parametrize(
    ("condition", "text"),
    [
        (Condition(0, (), missing=True), "width IS Missing"),
        (Condition(0, (), missing=True, negated=True), "width IS NOT Missing"),
        (Condition(0, (0,), missing=True), "width IS (Low OR Missing)"),
        (Condition(1, (0, 1), negated=True), '"eye colour" IS NOT (red OR "or")'),
    ],
)
def test_conditions(condition, text):
    assert rule_text(TOY, Rule((condition,), (0.2, 1.0), secondary=True)) == (
        f"IF {text} THEN no with Rule Weight: 1 AND yes with Rule Weight: 0.2 (secondary)"
    )


def test_triangles_have_three_points_and_trapezoids_four():
    assert "Medium: (0, 1, 2.5)" in data_base_text(TOY)
    assert "Low: (-inf, 0, 1)" in data_base_text(TOY)
    flat = Variable(Attribute("width"), strong_partition([(0, 1), (2, 3)]))
    text = data_base_text(replace(TOY, variables=(flat,)))
    assert "Medium: (0, 1, 2, 3)" in text and "High: (2, 3, inf, inf)" in text


def test_support_confidence_and_their_meaning_are_printed():
    rules = (replace(TOY.rules[0], support=0.004, confidence=0.5), TOY.rules[1])
    text = rule_base_text(replace(TOY, rules=rules, origin=Origin(weighting_note="Weighted.")))
    assert re.search(r"Support % +<1 +-\n# Confidence % +50 +-\n# Weighted.\n", text)


@pytest.mark.parametrize("seed", range(150))
def test_any_knowledge_base_loads_back_as_it_was(seed, random_model, saved):
    kb, _ = random_model(seed, aggregation=[*Aggregation][:3])
    kb = replace(kb, origin=Origin(class_type=("str", "int")[seed % 2]))
    text = data_base_text(kb) + rule_base_text(kb, 1, 0.5) if seed % 3 else knowledge_text(kb)
    assert load_model(saved(text)) == kb
    assert sum(bool(re.match(r"\s*\d+:", line)) for line in text.splitlines()) == len(kb.rules)


def test_the_stated_worth_of_a_missing_value_is_the_one_that_inference_uses(random_model):
    for seed in range(60):
        kb, _ = random_model(seed)
        stated = [missing_worth(kb, condition) for condition in kb.engine.conditions]
        assert stated == kb.engine.degrees(np.full((1, len(kb.inputs)), nan))[0].tolist()


def test_an_edit_may_be_typed_loosely(saved):
    extra = "\n  if WIDTH is not ( high or missing )then No  # mine\n% aside\n"
    model = load_model(saved((knowledge_text(TOY) + extra).replace("\n", "\r\n"), "utf-8-sig"))
    assert model.rules == (*TOY.rules, Rule((Condition(0, (2,), True, True),), (0.0, 1.0)))


def test_a_model_written_by_hand_needs_only_its_classes_and_reasoning_method(saved):
    model = load_model(
        saved("""
            age:
              young: (-inf, 20, 40)
              old: (20, 40, inf)
            @Classes: risk {low, high}
            @Reasoning method: winning_rule
            IF age IS young THEN low
            IF age IS old THEN high with Rule Weight: 0.5
        """)
    )
    assert model.probabilities(np.array([[30], [nan]])).tolist() == [[2 / 3, 1 / 3], [0.5, 0.5]]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("IF width", "IF widht", "'widht' is not a variable; did you mean 'width'"),
        ("(Low OR Medium) AND", "Huge AND", "'Huge' is not a label of 'width'"),
        ("IS red", "IS or", "not the keyword 'or'"),
        ("THEN yes", "THEN maybe", "'maybe' is not a class"),
        ("THEN yes", "yes", "expected AND or THEN"),
        ("THEN yes", "THEN yes AND yes", "concludes a class twice"),
        ("1: IF", "1:", "expected 'IF'"),
        ("Weight: 0.8", "Weight: 1.8", "weight must be from 0 to 1"),
        ("Weight: 0.8", "Weight: 0,8", "expected the end of the line"),
        ("Weight: 0.8", "Weight: nan", "expected a number"),
        (') AND "eye', ') OR "eye', "write two rules"),
        ('colour" IS', "colour IS", "must be closed"),
        ("(0, 1, 2.5)", "(0, 3, 2.5)", "from left to right"),
        ("(0, 1, 2.5)", "(0, 1)", "needs 3 or 4 points"),
        ("Medium:", "Low:", "'Low' is given twice"),
        ("Medium:", "Very Low:", "needs quotes"),
        ("missing: 0.2", "missing: 2", "from 0 to 1"),
        ('"eye colour":', "width:", "'width' is given twice"),
        ("@AND: Product", "@AND: Minimun", "did you mean 'Minimum'"),
        ("@Weighting", "@Weigthing", "did you mean '@Weighting:'"),
        ("@OR: Bounded_Sum", "@AND: Minimum", "@AND is given twice"),
        ("fires: 0.4, 0.6", "fires: 0.4", "expected 2 probabilities"),
        ("scale: None", "scale: -1", "from 0 up"),
        ("{yes, no}", "{yes, yes}", "a class is given twice"),
    ],
)
def test_a_faulty_edit_is_told_with_its_line(old, new, cause, saved):
    text = knowledge_text(TOY)
    with pytest.raises(InputError, match=cause) as caught:
        load_model(saved(text.replace(old, new, 1)))
    assert caught.value.line == text[: text.index(old)].count("\n") + 1


def test_half_a_model_is_refused(saved):
    with pytest.raises(InputError, match=r"put the data base \(e0\) before"):
        load_model(saved(rule_base_text(TOY)))
    with pytest.raises(InputError, match="nor a whole printed one"):
        load_model(saved(knowledge_text(TOY).partition("@Reasoning")[0]))


def test_a_rule_for_a_class_that_could_get_no_probability_is_refused(saved):
    with pytest.raises(InputError, match="a rule for 'no' needs it above 0"):
        load_model(saved(knowledge_text(replace(TOY, fallback=(1, 0), scale=2))))


def test_similarity_rules_are_not_taken_for_a_classifier(saved):
    with pytest.raises(InputError, match="without their cases"):
        load_model(saved(knowledge_text(TOY).replace("method: Sum", "method: Similarity")))


def test_damaged_text_gives_a_working_model_or_a_clear_error(random_model, saved):
    random, loaded = Random(1), 0
    for seed in range(600):
        pieces = re.findall(r"\w+|\W", knowledge_text(random_model(seed % 20)[0]))
        for _ in range(random.randint(1, 3)):
            pieces[random.randrange(len(pieces))] = random.choice(["", "inf", *pieces])
        try:
            model = load_model(saved("".join(pieces)))
        except InputError:
            continue
        loaded += 1
        assert np.isfinite(model.probabilities(np.zeros((1, len(model.inputs))))).all()
    assert 50 < loaded < 550


def test_a_file_of_labels(saved):
    text = '# mmHg\n"blood pressure":\n Normal: (-inf, 120, 140)\n Raised: (120,140,160,180)\n'
    assert read_labels(saved(text)) == {
        "blood pressure": (
            Label("Normal", -inf, -inf, 120, 140),
            Label("Raised", 120, 140, 160, 180),
        )
    }


def test_a_whole_data_base_serves_as_a_file_of_labels(saved):
    assert read_labels(saved(data_base_text(TOY))) == {"width": TOY.variables[0].labels}
    keels = "@Using Triangular Membership Functions\n\nwidth:\n L_1: (-5.0,0.0,5.0)\n"
    assert read_labels(saved(keels)) == {"width": (Label("L_1", -5, 0, 0, 5),)}
    with pytest.raises(InputError, match="no labels"):
        read_labels(saved("width:\n"))
