"""From the user's settings and the size of the table to what the search needs."""

from math import sqrt
from typing import NamedTuple

from keel_fkbel.fuzzy.rules import Aggregation, Reasoning, Weighting
from keel_fkbel.learners.fkbel.kinds import (
    FITTED,
    ConditionForm,
    Consequent,
    Fitness,
    LabelCrossover,
    Mutation,
    RuleCrossover,
)
from keel_fkbel.learners.fkbel.state import Plan, TrainingData
from keel_fkbel.learners.operators.kinds import RuleWeight
from keel_fkbel.parameters import Settings


class Restraint(NamedTuple):
    """What the fitness charges, in units of log loss."""

    base: float  # for a condition
    per_row: float  # more for a condition, so that long tables too get few rules
    shrinkage: float  # for a squared weight
    displacement: float  # for a squared displacement


class Ambition(NamedTuple):
    """How large a model a preset allows, and what keeps that model from fitting noise."""

    rule_factor: int
    thrift: float  # multiplies what a condition costs, but not the part that noise adds
    made_up_rows: int  # in the last taught stage
    own_class: float  # its share of a real row's soft target; the rest is the teacher's opinion


USUAL, ACCURATE = Ambition(1, 1.0, 4000, 0.6), Ambition(3, 0.4, 8000, 0.3)
ON_REAL_ROWS = Restraint(1.0, 0.0004, 0.05, 1.0)
ON_TAUGHT_ROWS = Restraint(0.16, 0.00006, 0.03, 0.2)  # smooth targets hold little noise to fit
DOUBT_COST = 0.001  # more for a condition, for each unit of the teacher's doubt
RULE_COST = 0.4  # in conditions
# Over the root of rows times classes: long tables measure finely, and each class needs rules.
CONDITION_PRICE = 0.02
MUTATIONS = 12  # a child's chances to mutate
FLAT_TOP = 0.25
BOUNDED_SCALE = 6.0  # stretches scores whose weights lie in [0, 1] enough for a softmax


def ambition_of(settings: Settings) -> Ambition:
    return ACCURATE if settings["preset"] == "Accurate" else USUAL


def most_rules(settings: Settings, class_count: int) -> int:
    return int(settings["max_rules"] or (10 + 3 * class_count) * ambition_of(settings).rule_factor)


def condition_price(settings: Settings, reasoning: Reasoning, rows: int, classes: int) -> float:
    """The accuracy that a condition must earn to survive the closing pass; 0 for no such pass."""
    if settings["fitness"] == "Accuracy" or reasoning.aggregation == Aggregation.SIMILARITY:
        return 0.0
    thrift: float = settings["complexity_penalty"] * ambition_of(settings).thrift
    return CONDITION_PRICE / sqrt(rows * classes) * thrift


def make_plan(
    settings: Settings, reasoning: Reasoning, data: TrainingData, doubt: float | None
) -> Plan:
    """`doubt` is the teacher's, or None if the targets are the rows' own classes."""
    fitness = Fitness[settings["fitness"].upper()]
    consequent = Consequent[settings["consequent"].upper()]
    weighed_by = "NONE" if consequent == Consequent.CLASS else settings["rule_weight"].upper()
    rule_weight = FITTED if weighed_by == "FITTED" else RuleWeight[weighed_by]
    newton = (
        fitness == Fitness.LOG_LOSS
        and consequent == Consequent.CLASS_AND_CERTAINTY
        and rule_weight == FITTED
        and reasoning.weighting == Weighting.IDENTITY
        and reasoning.aggregation in (Aggregation.SUM, Aggregation.SIMILARITY)
    )
    totals = data.targets.sum(axis=1, dtype=float)
    rows = float(totals.sum())
    restraint = ON_REAL_ROWS if doubt is None else ON_TAUGHT_ROWS
    cost = (restraint.base + restraint.per_row * rows) * ambition_of(settings).thrift
    cost = (cost + DOUBT_COST * (doubt or 0)) * settings["complexity_penalty"]
    if fitness == Fitness.ACCURACY:
        cost *= 0.4  # a row put right saves one error, but more than one unit of log loss
    return Plan(
        t_norm=int(reasoning.t_norm),
        t_conorm=int(reasoning.t_conorm),
        weighting=int(reasoning.weighting),
        aggregation=int(reasoning.aggregation),
        fitness=int(fitness),
        consequent=int(consequent),
        rule_weight=int(rule_weight),
        newton=newton,
        scale=1.0 if newton else BOUNDED_SCALE,
        default_class=int(totals.argmax()),
        condition_cost=cost,
        rule_cost=cost * RULE_COST,
        shrinkage=restraint.shrinkage if newton else 0.0,
        displacement_cost=restraint.displacement,
        flat_top=FLAT_TOP if settings["label_shape"] == "Trapezoidal" else 0.0,
        max_rules=most_rules(settings, len(totals)),
        condition_form=int(ConditionForm[settings["condition_form"].upper()]),
        mutation=int(Mutation[settings["mutation"].upper()]),
        rule_crossover=int(RuleCrossover[settings["crossover"].upper()]),
        label_crossover=int(LabelCrossover[settings["label_crossover"].upper()]),
        crossover_probability=float(settings["crossover_probability"]),
        mutation_probability=float(settings["mutation_probability"]),
        mutations=MUTATIONS,
        swarm_moves=settings["swarm_moves"],
        inertia=float(settings["inertia"]),
        personal_memory=float(settings["personal_memory"]),
        swarm_memory=float(settings["swarm_memory"]),
        prunes=False,
    )
