"""Learning similarity rules: weigh one rule for each difference, let FKBEL add more, weigh all."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.fuzzy.case_base import CaseBase, text_column
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Rule, class_weights
from keel_fkbel.fuzzy.similarity import LIKE, UNLIKE, similarity_matrix
from keel_fkbel.fuzzy.statistics import with_statistics
from keel_fkbel.learners.cases.pairs import pick_pairs, sample_cases
from keel_fkbel.learners.cases.ranking import fit_weights
from keel_fkbel.learners.cases.reduction import reduced
from keel_fkbel.learners.cases.search import Twins, searched_rules
from keel_fkbel.learners.cases.start import starting_rules
from keel_fkbel.learners.method import FitContext
from keel_fkbel.parameters import Settings

PARTNERS = 24  # like ones for each case, and as many unlike ones
TRUST = 0.4  # what all the searched rules first weigh, against IF TRUE
ENOUGH_CASES = 40  # with fewer, the search mostly finds accidents, so it is trusted less
LEAST_EFFECT = 0.04  # of a rule that stays, against the strongest single difference's
SLIGHT = 0.02  # a mean firing too small to trust a ratio of


def learn(dataset: Dataset, settings: Settings, context: FitContext) -> CaseBase:
    texts = {name: text_column(dataset, name) for name in dataset.left_out}
    cases = replace(dataset, values=dataset.values.copy(), left_out=texts)
    model = CaseBase(_similarity_rules(cases, settings, context), cases, settings["neighbours"])
    return reduced(model, settings["cases_per_class"]) if settings["cases_per_class"] else model


def _similarity_rules(cases: Dataset, settings: Settings, context: FitContext) -> KnowledgeBase:
    random = np.random.default_rng(settings["seed"])
    kb, sample = starting_rules(cases), sample_cases(cases, random)
    chance = random.random((len(sample), len(sample)))
    if len(kb.rules) == 1 or (typical := pick_pairs(sample, chance, PARTNERS)) is None:
        return kb
    table = typical.table(kb)
    groups: list[Twins] = [(rule,) for rule in kb.rules]
    start = _telling_weights(kb, table)
    singles = len(groups)

    def closeness() -> Floats:
        return similarity_matrix(_weighted(kb, groups, start), sample.values, sample.values)

    if settings["generations"]:
        # Near partners are likelier, but far ones must teach the search too.
        ranks = np.argsort(np.argsort(-closeness(), kind="stable"), kind="stable")
        found, history = searched_rules(kb, sample, -ranks * chance, settings, context)
        kb, groups = replace(kb, history=history), groups + list(found)
        trust = TRUST * min(len(sample) / ENOUGH_CASES, 1) ** 2
        start = np.r_[start, trust * start[0] * np.array(list(found.values()))]
    hard = pick_pairs(sample, closeness(), PARTNERS)
    assert hard is not None
    firing = _firing(kb, groups, hard.differences)
    like = np.array([group[0].conclusion == LIKE for group in groups])
    weights = fit_weights(firing, like, start, hard)
    effects = weights * _firing(kb, groups, table.values).std(axis=1)
    kept = (
        effects >= min(LEAST_EFFECT * settings["complexity_penalty"], 1) * effects[:singles].max()
    )
    kept[0] = True
    return with_statistics(_weighted(kb, groups, weights * kept), table)


def _telling_weights(kb: KnowledgeBase, pairs: Dataset) -> Floats:
    """[rules] higher for a difference that is larger among unlike pairs than among like ones.

    `IF TRUE` gets the weight at which Sim is one half midway between the two kinds.
    """
    weights = np.array([max(rule.weights) for rule in kb.rules])
    firing = kb.engine.firing(pairs.values)
    unlike, like = (
        np.average(firing, axis=0, weights=pairs.row_weights * (pairs.classes == kind))
        for kind in (UNLIKE, LIKE)
    )
    ratios = (weights * unlike + SLIGHT) / (weights * like + SLIGHT)
    weights *= np.maximum(ratios - 0.4, 0.1)
    weights[0] = (weights * (unlike + like))[1:].sum() / 2 + SLIGHT
    return weights


def _firing(kb: KnowledgeBase, groups: Sequence[Twins], pairs: Floats) -> Floats:
    """[groups, pairs] summed over the rules that share a weight."""
    engine = replace(kb, rules=tuple(rule for group in groups for rule in group)).engine
    firsts = np.cumsum([0, *map(len, groups[:-1])])
    return np.add.reduceat(engine.firing(pairs), firsts, axis=1).T


def _weighted(kb: KnowledgeBase, groups: Sequence[Twins], weights: Floats) -> KnowledgeBase:
    """The rules that have a weight, rounded for reading: those for Sim first, heaviest first."""
    rules: list[Rule] = [
        replace(rule, weights=class_weights(rule.conclusion, float(f"{weight:.3g}"), 2))
        for group, weight in zip(groups, weights / weights.max(), strict=True)
        for rule in group
        if weight
    ]
    rules.sort(key=lambda rule: (rule.conclusion != LIKE, -max(rule.weights)))
    return replace(kb, rules=tuple(rules))
