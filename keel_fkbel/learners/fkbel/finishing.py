"""The last step: weights for the rounded rules, fitted through the inference that will predict."""

from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Rule, class_weights
from keel_fkbel.learners.fkbel.coding import training_data, vocabulary
from keel_fkbel.learners.fkbel.examples import Examples, Rows
from keel_fkbel.learners.fkbel.generation import settle_weights
from keel_fkbel.learners.fkbel.kinds import Fitness
from keel_fkbel.learners.fkbel.state import Plan, Rules, new_workbench

WEIGHT_DIGITS = 3
CHUNK = 1 << 19  # degrees at a time


def finish(
    draft: KnowledgeBase,
    genes: Rules,
    plan: Plan,
    examples: Examples,
    present: Rows,
) -> KnowledgeBase:
    """Weigh the draft's rules, which `genes` encodes. `present` lists the classes in use."""
    words, data = vocabulary([]), training_data([], examples.values, examples.targets)
    bench = new_workbench(words, data, len(draft.rules), 1)
    for name in ("weights", "conclusions", "degrees"):
        getattr(bench.rules, name)[:-1] = getattr(genes, name)
    chunk = CHUNK // (len(draft.rules) + 1)
    for first in range(0, len(examples.values), chunk):
        firing = draft.engine.firing(examples.values[first : first + chunk])
        bench.firing[:-1, first : first + len(firing)] = firing.T
    settle_weights(words, data, plan, bench)

    weights = np.zeros((len(draft.rules), len(draft.target.values)))
    weights[:, present] = (bench.rules.weights[:, None] * bench.rules.degrees)[:-1]
    largest = float(weights.max(initial=0)) if plan.newton else 1.0
    weights = (weights / (largest or 1)).round(WEIGHT_DIGITS)
    kept = np.flatnonzero(weights.any(axis=1))
    rules = [replace(draft.rules[index], weights=tuple(weights[index].tolist())) for index in kept]
    rules.sort(key=lambda rule: (rule.conclusion, -max(rule.weights)))

    covered = np.zeros(len(data.row_weights), bool)
    for index in kept:
        covered |= bench.firing[index] > 0
    totals = data.targets.sum(axis=1, dtype=float)
    shares = np.zeros(len(draft.target.values))
    shares[present] = totals / totals.sum()
    counts_errors = plan.fitness == Fitness.ACCURACY
    if not counts_errors:
        shares[present] += data.targets[:, ~covered].sum(axis=1, dtype=float)
    fallback = tuple(_rounded(share) for share in shares / shares.sum())
    if not rules:
        return _one_rule(replace(draft, fallback=fallback))
    by_softmax = not counts_errors and plan.aggregation != Aggregation.SIMILARITY
    scale = _rounded(largest * plan.scale) if by_softmax else None
    return replace(draft, rules=tuple(rules), fallback=fallback, scale=scale)


def _one_rule(draft: KnowledgeBase) -> KnowledgeBase:
    """Where no rule pays, say so: the likeliest class, at its odds against the others."""
    shares: Floats = np.array([share for share in draft.fallback if share > 0])
    odds = (
        shares.max() * (len(shares) - 1) / (shares.sum() - shares.max()) if shares[1:].any() else 1
    )
    rule = Rule((), class_weights(draft.default_class, 1.0, len(draft.fallback)))
    return replace(draft, rules=(rule,), scale=max(_rounded(np.log(odds)), 0.001))


def _rounded(number: float) -> float:
    return float(f"{number:.4g}")
