"""What FML and FuzzyLite both need: plain identifiers, and one term for each union."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from keel_fkbel.errors import InputError
from keel_fkbel.formats.knowledge_text import missing_worth, operator_name, used_conditions
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Condition, TConorm, Weighting
from keel_fkbel.fuzzy.variables import Label

_LONGEST_NAME = 60


class Identifiers:
    """Makes names of ASCII letters, digits and underscores, no two alike."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken = set(reserved)
        self._copies: Counter[str] = Counter()

    def new(self, name: str) -> str:
        unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
        stem = re.sub(r"[^A-Za-z0-9_]+", "_", unaccented)[:_LONGEST_NAME]
        stem = stem if re.match("[A-Za-z_]", stem) else "_" + stem
        identifier = stem
        while identifier in self._taken:
            self._copies[stem] += 1
            identifier = f"{stem}_{self._copies[stem] + 1}"
        self._taken.add(identifier)
        return identifier


def refuse_beyond_mamdani(kb: KnowledgeBase, language: str) -> None:
    """Stop at reasoning that is more than weighted votes, summed or the highest taken."""
    reasoning = kb.reasoning
    if reasoning.aggregation not in (Aggregation.SUM, Aggregation.WINNING_RULE):
        raise refusal(language, f"the reasoning method {operator_name(reasoning.aggregation)}")
    if reasoning.weighting != Weighting.IDENTITY:
        raise refusal(language, f"the weighting function {operator_name(reasoning.weighting)}")
    if any(rule.secondary for rule in kb.rules):
        raise refusal(language, "secondary rules")


def refusal(language: str, feature: str) -> InputError:
    return InputError(f"{language} cannot express {feature}; the python format can")


def union_of(condition: Condition) -> Condition:
    """A condition without its NOT."""
    return replace(condition, negated=False)


def unions_by_variable(kb: KnowledgeBase) -> list[list[Condition]]:
    unions: list[list[Condition]] = [[] for _ in kb.variables]
    for union in dict.fromkeys(map(union_of, used_conditions(kb))):
        unions[union.variable].append(union)
    return unions


def union_name(kb: KnowledgeBase, union: Condition) -> str:
    names = kb.variables[union.variable].term_names
    terms = [names[term] for term in union.terms] + ["Missing"] * union.missing
    return "_or_".join(terms) or "Never"


def union_shapes(kb: KnowledgeBase, union: Condition) -> list[Label]:
    """The labels whose OR is a numeric union.

    Neighbours that add up to 1 become one trapezoid. Summed by another engine they could
    fall short by a rounding error, and leave their negation a trace of truth.
    """
    adding = kb.reasoning.t_conorm == TConorm.BOUNDED_SUM
    shapes: list[Label] = []
    for term in sorted(union.terms):
        label = kb.variables[union.variable].labels[term]
        if adding and shapes and (shapes[-1].c, shapes[-1].d) == (label.a, label.b):
            left = shapes.pop()
            label = Label(f"{left.name}_or_{label.name}", left.a, left.b, label.c, label.d)
        shapes.append(label)
    return shapes


def nominal_degrees(kb: KnowledgeBase, union: Condition) -> list[float]:
    """A nominal union's truth for each of the variable's values."""
    variable = kb.variables[union.variable]
    degrees = dict.fromkeys(union.terms, 1.0)
    degrees.update(dict.fromkeys(variable.unseen, missing_worth(kb, union)))
    return [degrees.get(index, 0.0) for index in range(len(variable.attribute.values))]
