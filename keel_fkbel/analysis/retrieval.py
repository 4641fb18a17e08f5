"""The cases that are most like a problem, and the rules that make them so."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from textwrap import indent

from keel_fkbel.analysis.explanation import ConditionTruth, FiredRule, explanations
from keel_fkbel.dataset import Floats
from keel_fkbel.formats.cases_json import cell_of
from keel_fkbel.fuzzy.case_base import CaseBase
from keel_fkbel.fuzzy.similarity import LIKE, SIMILARITY, differences

MOST_PRINTED = 4  # rules for the similarity, and as many against
BLOCK = 64  # problems at a time


@dataclass(frozen=True, repr=False)
class Match:
    number: int
    """The case's place in the case base, from 1."""
    similarity: float
    solution: Hashable
    """The case's class."""
    values: dict[str, float | str | None]
    """Its inputs. None is missing."""
    columns: dict[str, str]
    """Its other columns, such as an identifier or what was done."""
    rules: tuple[FiredRule, ...]
    """Those that fired, from the one that adds most. Their conditions hold differences."""

    @property
    def reasons(self) -> list[str]:
        """A line for each of the strongest rules: + speaks for the similarity, - against."""
        lines = []
        for sign in "+-":
            side = [
                rule
                for rule in self.rules
                if (SIMILARITY.values[LIKE] in rule.contributions) == (sign == "+")
            ]
            lines += [sign + _reason(rule) for rule in side[:MOST_PRINTED]]
            if rest := side[MOST_PRINTED:]:
                lines.append(f"{sign}{sum(map(_vote, rest)):.3f}  {len(rest)} more")
        return lines

    def __repr__(self) -> str:
        lines = [f"{name}: {text}" for name, text in self.columns.items() if text]
        heading = f"Case {self.number}: {self.solution}, similarity {self.similarity:.3f}"
        return f"{heading}\n" + indent("\n".join(lines + self.reasons), "  ")


def _vote(rule: FiredRule) -> float:
    return sum(rule.contributions.values())


def _reason(rule: FiredRule) -> str:
    conditions = " AND ".join(map(_condition, rule.conditions)) or "TRUE"
    return f"{_vote(rule):.3f}  rule {rule.number}: {conditions}"


def _condition(truth: ConditionTruth) -> str:
    if isinstance(truth.value, str):
        return truth.text
    return f"{truth.text} [{'missing' if truth.value is None else f'{truth.value:+.4g}'}]"


def matches(
    base: CaseBase, values: Floats, count: int, classes: Sequence[Hashable] = ()
) -> Iterator[list[Match]]:
    """For each problem, its most similar cases. `classes` stand in for the class names."""
    cases, classes = base.cases, classes or base.target.values
    for first in range(0, len(values), BLOCK):
        problems = values[first : first + BLOCK]
        found, similarities = base.nearest(problems, count)
        pairs = differences(cases.inputs, problems[:, None], cases.values[found])
        reasons = explanations(base.knowledge_base, pairs)
        for rows, degrees in zip(found.tolist(), similarities.tolist(), strict=True):
            yield [
                Match(
                    row + 1,
                    degree,
                    classes[cases.classes[row]],
                    {
                        each.name: cell_of(each, cell)
                        for each, cell in zip(cases.inputs, cases.values[row].tolist(), strict=True)
                    },
                    {name: cells[row] for name, cells in cases.left_out.items()},
                    next(reasons).rules,
                )
                for row, degree in zip(rows, degrees, strict=True)
            ]
