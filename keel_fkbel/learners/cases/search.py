"""FKBEL's search over a table of pairs, for rules that join several differences."""

from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Condition, Rule, class_weights
from keel_fkbel.fuzzy.similarity import LIKE
from keel_fkbel.learners.cases.pairs import pick_pairs
from keel_fkbel.learners.cases.start import POSITIVE, ZERO
from keel_fkbel.learners.fkbel.learner import learn_with
from keel_fkbel.learners.fkbel.method import FKBEL
from keel_fkbel.learners.method import FitContext
from keel_fkbel.parameters import Settings

Twins = tuple[Rule, ...]
"""Rules that share a weight: one, and its mirror image if that differs. They keep Sim symmetric."""

PARTNERS = 8
MOST_RULES = 10
PENALTY = 0.05  # for each pair that a case is the problem of
PASSED_ON = ("seed", "generations", "population_size", "max_conditions")


def searched_rules(
    start: KnowledgeBase, cases: Dataset, closeness: Floats, settings: Settings, context: FitContext
) -> tuple[dict[Twins, float], tuple[float, ...]]:
    """Rules that the start lacks, and the search's history.

    Each has its weight in the search, as a share of a pair's mean sum of votes there.
    """
    pairs = pick_pairs(cases, closeness, PARTNERS)
    assert pairs is not None
    table = pairs.table(start)
    table = replace(table, weights=table.row_weights / table.row_weights.mean())
    # Pairs that share a case are not independent, so a rule must earn more than on plain rows.
    penalty = PENALTY * settings["complexity_penalty"] * len(table) / len(cases)
    own = {
        "complexity_penalty": min(penalty, 1000),
        "max_rules": MOST_RULES,
        "condition_form": "Any_Union",
        "soft_targets": "No",
        "swarm_moves": 0,  # the start's rules share the labels, and twins need them symmetric
        "threads": 1,
    }
    centres = {
        at: np.array([variable.labels[ZERO].a, 0, variable.labels[ZERO].d])
        for at, variable in enumerate(start.variables)
        if variable.labels
    }
    given = FKBEL.settings({key: settings[key] for key in PASSED_ON} | own)
    found = learn_with(table, given, context, start.reasoning, centres)

    votes = found.engine.scores(table.values).sum(axis=1).mean()
    known, testable = {rule.conditions for rule in start.rules}, set(start.used_variables)
    shares: dict[Twins, float] = {}
    on_itself = found.engine.firing(np.zeros((1, len(start.variables))))[0]
    for rule, firing in zip(found.rules, on_itself, strict=True):
        sensible = rule.conclusion == LIKE or not firing  # a case stays wholly like itself
        if sensible and all(each.variable in testable for each in rule.conditions):
            twins = _twins(start, rule)
            if twins[0].conditions not in known:
                shares[twins] = shares.get(twins, 0) + max(rule.weights) / len(twins) / votes
    return shares, found.history


def _twins(kb: KnowledgeBase, rule: Rule) -> Twins:
    plain = tuple(_plainest(kb, condition) for condition in rule.conditions)
    mirror = tuple(_mirrored(kb, condition) for condition in plain)
    images = sorted({plain, mirror}, key=lambda conditions: [each.terms for each in conditions])
    return tuple(Rule(conditions, class_weights(rule.conclusion, 1, 2)) for conditions in images)


def _plainest(kb: KnowledgeBase, condition: Condition) -> Condition:
    """One spelling for each meaning: a single term, with NOT only where that is needed."""
    every = set(range(len(kb.variables[condition.variable].term_names)))
    meant = every - set(condition.terms) if condition.negated else set(condition.terms)
    if condition.missing or meant == every:
        return condition
    negated = len(meant) > 1
    return Condition(condition.variable, tuple(every - meant if negated else meant), False, negated)


def _mirrored(kb: KnowledgeBase, condition: Condition) -> Condition:
    """What says the same once problem and case change places."""
    if not kb.variables[condition.variable].labels:
        return condition
    return replace(condition, terms=tuple(sorted(POSITIVE - term for term in condition.terms)))
