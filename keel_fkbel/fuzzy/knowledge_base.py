"""The model: variables, rules and a reasoning method."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from keel_fkbel.dataset import Attribute, Floats, Integers
from keel_fkbel.fuzzy.rules import Reasoning, Rule
from keel_fkbel.fuzzy.variables import Variable
lazy from keel_fkbel.fuzzy.inference import Engine


@dataclass(frozen=True)
class Origin:
    """How a knowledge base was learnt. None of it changes a prediction."""

    method: str = ""
    weighting_note: str = ""
    """What probabilities and confidences mean, if rows or classes were weighted."""
    class_type: str = "str"
    """The Python type of the user's class labels: str, int, float or bool."""


@dataclass(frozen=True)
class KnowledgeBase:
    """Methods take values [rows, variables], coded as in `Dataset.values`."""

    variables: tuple[Variable, ...]
    target: Attribute
    rules: tuple[Rule, ...]
    fallback: tuple[float, ...]
    """Each class's probability for a row that no rule covers."""
    reasoning: Reasoning = field(default_factory=Reasoning)
    scale: float | None = None
    """Probabilities are softmax(scale * scores); without a scale, each score's share."""
    history: tuple[float, ...] = ()
    """The best fitness of each generation, if a search made this."""
    origin: Origin = Origin()

    @property
    def inputs(self) -> tuple[Attribute, ...]:
        return tuple(variable.attribute for variable in self.variables)

    @property
    def knowledge_base(self) -> KnowledgeBase:
        return self

    @property
    def default_class(self) -> int:
        return int(np.argmax(self.fallback))

    @property
    def condition_count(self) -> int:
        return sum(len(rule.conditions) for rule in self.rules)

    @property
    def used_variables(self) -> list[int]:
        """Those that the rules test, from the most important."""
        used = {condition.variable for rule in self.rules for condition in rule.conditions}
        return sorted(used, key=lambda index: (-self.variables[index].importance, index))

    @cached_property
    def engine(self) -> Engine:
        return Engine(self.variables, self.rules, self.reasoning, len(self.target.values))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "engine"}

    def predict(self, values: Floats, uncovered: int | None = None) -> Integers:
        """[rows] the class with the highest score, the first on a tie.

        A row that no rule covers gets `uncovered`, by default the likeliest fallback class.
        """
        return self.engine.winners(values, self.default_class if uncovered is None else uncovered)

    def probabilities(self, values: Floats) -> Floats:
        """[rows, classes]"""
        shares = np.asfortranarray(self.engine.scores(values))  # numpy is slow along short rows
        uncovered = ~shares.any(axis=1)
        if self.scale is not None:
            shares -= shares.max(axis=1, keepdims=True)
            np.exp(self.scale * shares, out=shares)
            shares *= np.array(self.fallback) > 0  # a class that training never met gets nothing
        shares[uncovered] = self.fallback
        shares /= shares.sum(axis=1, keepdims=True)
        return shares
