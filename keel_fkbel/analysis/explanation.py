"""Why a row got its class: the rules that fired, and what each added to the scores."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import isnan
from typing import Any

lazy from matplotlib.figure import Figure

from keel_fkbel.dataset import Floats
from keel_fkbel.formats.knowledge_text import condition_text, name_text, number_text, rule_text
from keel_fkbel.fuzzy.contributions import contributions
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Rule
from keel_fkbel.fuzzy.statistics import row_blocks
from keel_fkbel.fuzzy.variables import Variable
lazy from keel_fkbel.analysis.model_plots import explanation_figure

MOST_PRINTED = 25  # rules

_AGGREGATION_NOTES = {
    Aggregation.WINNING_RULE: "Winning rule: only the strongest vote for a class counts.",
    Aggregation.MEAN: "Mean: each rule adds its vote divided by the number of its class's votes.",
}


@dataclass(frozen=True)
class ConditionTruth:
    text: str
    variable: str
    value: float | str | None
    """The row's own. None if it is missing, or a nominal value that the model does not know."""
    degree: float

    @property
    def value_text(self) -> str:
        if self.value is None:
            return f"{name_text(self.variable)} is missing or unknown"
        if isinstance(self.value, str):
            return f"{name_text(self.variable)} = {name_text(self.value)}"
        return f"{name_text(self.variable)} = {number_text(float(f'{self.value:.15g}'))}"


@dataclass(frozen=True)
class FiredRule:
    number: int
    """As in the printed rule base, from 1."""
    text: str
    firing: float
    conditions: tuple[ConditionTruth, ...]
    contributions: dict[Hashable, float]
    """What it adds to the score of each class that it has a weight for."""
    support: float | None
    confidence: float | None

    def __str__(self) -> str:
        added = ", ".join(f"{share:.3f} to {to}" for to, share in self.contributions.items())
        heading = f"Rule {self.number} fires at {self.firing:.3f} and adds {added or 'nothing'}"
        if self.support is not None and self.confidence is not None:
            heading += f" (support {self.support:.1%}, confidence {self.confidence:.1%})"
        truths = [f"  {c.degree:.3f}  {c.text}  [{c.value_text}]" for c in self.conditions]
        return "\n".join([heading, *(truths or ["  1.000  TRUE"])])


@dataclass(frozen=True, repr=False)
class Explanation:
    prediction: Hashable
    runner_up: Hashable | None
    """None if the model has one class."""
    margin: float
    """The prediction's score minus the runner-up's."""
    scores: dict[Hashable, float]
    probabilities: dict[Hashable, float]
    rules: tuple[FiredRule, ...]
    """Those that fired, from the one that adds most."""
    notes: tuple[str, ...]

    @property
    def verdict(self) -> str:
        verdict = f"{self.prediction} (probability {self.probabilities[self.prediction]:.3f})"
        if not any(self.scores.values()):
            return f"{verdict}, the default class, as no rule adds to any score"
        if self.runner_up is None:
            return verdict
        return f"{verdict}, ahead of {self.runner_up} by {self.margin:.3f}"

    def __repr__(self) -> str:
        ranked = sorted(self.scores.items(), key=lambda pair: -pair[1])
        scores = ", ".join(f"{label} {score:.3f}" for label, score in ranked)
        parts = [f"Prediction: {self.verdict}\nScores: {scores}"]
        parts += map(str, self.rules[:MOST_PRINTED])
        if rest := self.rules[MOST_PRINTED:]:
            sums = {to: sum(rule.contributions.get(to, 0) for rule in rest) for to, _ in ranked}
            added = ", ".join(f"{total:.3f} to {to}" for to, total in sums.items() if total)
            parts.append(f"{len(rest)} weaker rules fire and add {added or 'nothing'}")
        return "\n\n".join([*parts, *self.notes])

    def plot(self) -> Figure:
        """Each rule's contribution as a bar."""
        return explanation_figure(self)


def explanations(
    kb: KnowledgeBase, values: Floats, classes: Sequence[Hashable] = ()
) -> Iterator[Explanation]:
    """One for each row of values [rows, variables]. `classes` stand in for the class names."""
    explainer = _Explainer(kb, classes or kb.target.values)
    for block in row_blocks(kb, len(values)):
        rows, engine = values[block], kb.engine
        answers = kb.predict(rows), engine.scores(rows), kb.probabilities(rows)
        steps = rows, engine.degrees(rows), engine.firing(rows)
        yield from map(
            explainer.explain, *(array.tolist() for array in (*answers, *steps)), strict=True
        )


@dataclass(frozen=True, eq=False, repr=False)
class Explanations(Sequence[Explanation]):
    """One for each row, each worked out when it is asked for."""

    kb: KnowledgeBase
    values: Floats
    classes: Sequence[Hashable]

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Explanation]:
        return explanations(self.kb, self.values, self.classes)

    def __getitem__(self, rows: Any) -> Any:
        if isinstance(rows, slice):
            return replace(self, values=self.values[rows])
        return next(explanations(self.kb, self.values[None, rows], self.classes))

    def __repr__(self) -> str:
        more = [f"... and {len(self) - 5:,} more rows"] * (len(self) > 5)
        return "\n\n\n".join([*map(str, self[:5]), *more])


class _Explainer:
    """Holds the texts that rows share."""

    def __init__(self, kb: KnowledgeBase, classes: Sequence[Hashable]) -> None:
        self.kb, self.classes = kb, classes
        self.position = {condition: at for at, condition in enumerate(kb.engine.conditions)}
        self.condition_texts = [condition_text(kb, each) for each in kb.engine.conditions]
        self.rule_texts: dict[int, str] = {}
        notes = _AGGREGATION_NOTES.get(kb.reasoning.aggregation), kb.origin.weighting_note
        self.notes = tuple(filter(None, notes))

    def explain(
        self,
        winner: int,
        scores: list[float],
        probabilities: list[float],
        row: list[float],
        degrees: list[float],
        firing: list[float],
    ) -> Explanation:
        fired = []
        for index, added in contributions(self.kb, firing).items():
            rule = self.kb.rules[index]
            if index not in self.rule_texts:
                self.rule_texts[index] = rule_text(self.kb, rule)
            named = {self.classes[to]: share for to, share in added.items()}
            truths, text = self._truths(rule, row, degrees), self.rule_texts[index]
            quality = rule.support, rule.confidence
            fired.append(FiredRule(index + 1, text, firing[index], truths, named, *quality))
        fired.sort(key=lambda rule: (-sum(rule.contributions.values()), -rule.firing))
        others = [index for index in range(len(scores)) if index != winner]
        second = max(others, key=lambda index: (scores[index], probabilities[index]), default=None)
        return Explanation(
            self.classes[winner],
            None if second is None else self.classes[second],
            max(scores[winner] - (0.0 if second is None else scores[second]), 0.0),
            dict(zip(self.classes, scores, strict=True)),
            dict(zip(self.classes, probabilities, strict=True)),
            tuple(fired),
            self.notes,
        )

    def _truths(
        self, rule: Rule, row: list[float], degrees: list[float]
    ) -> tuple[ConditionTruth, ...]:
        truths = []
        for condition in rule.conditions:
            variable, at = self.kb.variables[condition.variable], self.position[condition]
            value = _own_value(variable, row[condition.variable])
            truths.append(
                ConditionTruth(self.condition_texts[at], variable.name, value, degrees[at])
            )
        return tuple(truths)


def _own_value(variable: Variable, cell: float) -> float | str | None:
    if isnan(cell) or cell in variable.unseen:
        return None
    return variable.attribute.values[int(cell)] if variable.attribute.is_nominal else cell
