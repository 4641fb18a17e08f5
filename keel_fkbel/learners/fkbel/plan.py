"""From the user's settings and the size of the table to what the search needs."""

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
from keel_fkbel.learners.fkbel.tuning import T
from keel_fkbel.learners.operators.kinds import RuleWeight
from keel_fkbel.parameters import Settings

FLAT_TOP = 0.25
BOUNDED_SCALE = 6.0  # stretches scores whose weights lie in [0, 1] enough for a softmax


def most_rules(settings: Settings, class_count: int) -> int:
    usual = T["R0"] + T["R1"] * class_count
    return int(settings["max_rules"] or (3 * usual if settings["preset"] == "Accurate" else usual))


def condition_price(settings: Settings, reasoning: Reasoning) -> float:
    """The accuracy that a condition must earn to survive the closing pass; 0 for no such pass."""
    if settings["fitness"] == "Accuracy" or reasoning.aggregation == Aggregation.SIMILARITY:
        return 0.0
    return T["price"] * _thrift(settings)


def _thrift(settings: Settings) -> float:
    return float(
        settings["complexity_penalty"] * (T["acc"] if settings["preset"] == "Accurate" else 1)
    )


def make_plan(
    settings: Settings, reasoning: Reasoning, data: TrainingData, doubt: float | None
) -> Plan:
    """`taught` says that the targets are a teacher's, whose smoothness needs less restraint."""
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
    taught = doubt is not None
    cost = T["ta0"] + T["ta1"] * rows + T["ta2"] * doubt if taught else T["a0"] + T["a1"] * rows
    cost *= (len(totals) / 2) ** T["kexp"]
    cost *= _thrift(settings)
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
        rule_cost=cost * T["rc"],
        shrinkage=float(T["tshr"] if taught else T["shr"]) if newton else 0.0,
        displacement_cost=float(T["tdc"] if taught else T["dc"]),
        flat_top=FLAT_TOP if settings["label_shape"] == "Trapezoidal" else 0.0,
        max_rules=most_rules(settings, len(totals)),
        condition_form=int(ConditionForm[settings["condition_form"].upper()]),
        mutation=int(Mutation[settings["mutation"].upper()]),
        rule_crossover=int(RuleCrossover[settings["crossover"].upper()]),
        label_crossover=int(LabelCrossover[settings["label_crossover"].upper()]),
        crossover_probability=float(settings["crossover_probability"]),
        mutation_probability=float(settings["mutation_probability"]),
        mutations=T["M"],
        swarm_moves=settings["swarm_moves"],
        inertia=float(settings["inertia"]),
        personal_memory=float(settings["personal_memory"]),
        swarm_memory=float(settings["swarm_memory"]),
        prunes=False,
    )
