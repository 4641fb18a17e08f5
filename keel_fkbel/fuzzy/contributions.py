"""A row's scores, split among the rules that made them."""

from collections import defaultdict
from collections.abc import Sequence
from inspect import unwrap

from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.operators import weigh
from keel_fkbel.fuzzy.rules import Aggregation

_weigh = unwrap(weigh)  # the same function, for Python to call


def contributions(kb: KnowledgeBase, firing: Sequence[float]) -> dict[int, dict[int, float]]:
    """{rule: {class: share}} for the rules that fire. A class's shares add up to its score."""
    weighting, aggregation = kb.reasoning.weighting, kb.reasoning.aggregation
    shares: dict[int, dict[int, float]] = {}
    votes: dict[int, dict[int, float]] = defaultdict(dict)
    for index, strength in enumerate(firing):
        if strength > 0:
            shares[index] = {}
            for conclusion, weight in enumerate(kb.rules[index].weights):
                if strength * weight > 0:
                    votes[conclusion][index] = float(_weigh(weighting, strength * weight))
    for conclusion, cast in votes.items():
        strongest = max(cast, key=cast.__getitem__)
        voters = sum(vote > 0 for vote in cast.values()) or 1
        for index, vote in cast.items():
            if aggregation == Aggregation.WINNING_RULE:
                vote = vote if index == strongest else 0.0
            elif aggregation == Aggregation.MEAN:
                vote /= voters
            shares[index][conclusion] = vote
    return shares
