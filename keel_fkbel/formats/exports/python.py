"""A Python module that predicts as the model does, with the standard library alone."""

from collections.abc import Iterable, Sequence

from keel_fkbel.formats.class_types import fitting_type
from keel_fkbel.formats.knowledge_text import (
    T_CONORMS,
    T_NORMS,
    conclusions,
    missing_worth,
    used_conditions,
)
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Rule, Weighting
from keel_fkbel.fuzzy.variables import Variable

_WEIGHTINGS = {
    Weighting.IDENTITY: "degree",
    Weighting.CONTRAST: "degree * degree if degree < 0.5 else degree**0.5",
}
_AGGREGATIONS = {
    Aggregation.SUM: "sum(votes)",
    Aggregation.WINNING_RULE: "max(votes)",
    Aggregation.MEAN: "sum(votes) / len(votes)",
    Aggregation.SIMILARITY: "sum(votes)",
}
_CLASS_TYPES = {"int": "int(winner)", "float": "float(winner)", "bool": 'winner == "True"'}

# Users' names enter this text only as literals made by repr().
_MODULE = '''\
"""A fuzzy rule classifier, exported by keel_fkbel.

A row is a dict by column name, or a sequence in the order of INPUTS.
A missing value is None, NaN, "", "?", "NA" or "<null>".
"""

from functools import reduce
from math import exp, inf

INPUTS = {inputs!r}
CLASSES = {classes!r}
IF_NO_RULE_FIRES = {fallback!r}
SCALE = {scale!r}

# A label rises from its first point to its second, and falls from its third to its fourth.
LABELS = {{{labels}}}

# Nominal values. Those that training never met, or that are not listed, count as missing.
VALUES = {{{values}}}
UNSEEN = {{{unseen}}}

# (conditions, weights by class), where a condition is
# (variable, "IS" or "IS NOT", terms joined by OR, its truth on a missing value).
RULES = [{rules}]

# Consulted only if RULES leave every score at 0.
SECONDARY_RULES = [{secondary_rules}]

TIE = 1 + 1e-12  # numbers that differ by rounding alone are equal


def predict(row):
    """The class with the highest score, the first on a tie."""
    totals = scores(row)
    if not any(totals):
        totals = IF_NO_RULE_FIRES
    winner = next(name for name, total in zip(CLASSES, totals) if total * TIE >= max(totals))
    return {winner}


def probabilities(row):
    """Each class's probability, in the order of CLASSES."""
    shares = scores(row)
    if not any(shares):
        shares = IF_NO_RULE_FIRES
    elif SCALE is not None:
        shares = [
            exp(SCALE * (share - max(shares))) if met else 0.0  # 0 for a class never met
            for share, met in zip(shares, IF_NO_RULE_FIRES)
        ]
    return [share / sum(shares) for share in shares]


def scores(row):
    """Each class's score, in the order of CLASSES."""
    if not hasattr(row, "keys"):
        if len(row) != len(INPUTS):
            raise ValueError("expected %d values, not %d" % (len(INPUTS), len(row)))
        row = dict(zip(INPUTS, row))
    totals = _scores(RULES, row)
    return totals if any(totals) else _scores(SECONDARY_RULES, row)


def _scores(rules, row):
    by_class = {{name: [] for name in CLASSES}}
    for conditions, weights in rules:
        firing = reduce(_and, (_truth(row, *condition) for condition in conditions), 1.0)
        for name, weight in weights.items():
            degree = firing * weight
            if degree > 0:
                by_class[name].append({weighting})
    return [{aggregation} if votes else 0.0 for votes in by_class.values()]


def _truth(row, variable, verb, terms, if_missing):
    value = row[variable]
    if variable in VALUES:
        value = _nominal(value, VALUES[variable])
        if value is None or value in UNSEEN.get(variable, ()):
            return if_missing
        union = float(value in terms)
    elif str(value).strip().lower() in ("none", "nan", "", "?", "na", "<na>", "<null>"):
        return if_missing
    else:
        degrees = (_degree(float(value), *LABELS[variable][term]) for term in terms)
        union = reduce(_or, degrees, 0.0)
    union = 1.0 if union * TIE > 1 else union
    return 1 - union if verb == "IS NOT" else union


def _nominal(value, known):
    if value is None or value in known:
        return value
    # Table libraries turn TRUE into True and 1 into 1.0.
    spellings = str(value).strip().lower(), str(value).removesuffix(".0")
    alike = [name for name in known if name.lower() in spellings]
    return alike[0] if len(alike) == 1 else None


def _degree(x, a, b, c, d):
    if b <= x <= c:
        return 1.0
    if x <= a or x >= d:
        return 0.0
    return (x - a) / (b - a) if x < b else (d - x) / (d - c)


def _and(x, y):
    return {t_norm}


def _or(x, y):
    return {t_conorm}
'''


def text(kb: KnowledgeBase) -> str:
    used = [kb.variables[index] for index in sorted({c.variable for c in used_conditions(kb)})]
    return _MODULE.format(
        inputs=[str(variable.name) for variable in kb.variables],
        classes=[str(label) for label in kb.target.values],
        fallback=[float(share) for share in kb.fallback],
        scale=None if kb.scale is None else float(kb.scale),
        labels=_items(_labels(each) for each in used if not each.attribute.is_nominal),
        values=_items(_values(each) for each in used if each.attribute.is_nominal),
        unseen=_items(_values(each, each.unseen) for each in used if each.unseen),
        rules=_items(_rule(kb, rule) for rule in kb.rules if not rule.secondary),
        secondary_rules=_items(_rule(kb, rule) for rule in kb.rules if rule.secondary),
        winner=_CLASS_TYPES.get(fitting_type(kb.origin.class_type, kb.target.values), "winner"),
        weighting=_WEIGHTINGS[kb.reasoning.weighting],
        aggregation=_AGGREGATIONS[kb.reasoning.aggregation],
        t_norm=T_NORMS[kb.reasoning.t_norm],
        t_conorm=T_CONORMS[kb.reasoning.t_conorm][0],
    )


def _items(items: Iterable[str]) -> str:
    """The inside of a list or dict, one item a line."""
    inside = "".join(f"\n{item}," for item in items).replace("\n", "\n    ")
    return inside and inside + "\n"


def _labels(variable: Variable) -> str:
    labels = (f"{str(label.name)!r}: {(*map(float, label.points),)}" for label in variable.labels)
    return f"{str(variable.name)!r}: {{{_items(labels)}}}"


def _values(variable: Variable, only: Sequence[int] = ()) -> str:
    names = variable.term_names
    return f"{str(variable.name)!r}: {[str(names[index]) for index in only or range(len(names))]}"


def _rule(kb: KnowledgeBase, rule: Rule) -> str:
    weights = {str(kb.target.values[index]): float(weight) for index, weight in conclusions(rule)}
    return f"([{_items(_condition(kb, each) for each in rule.conditions)}], {weights!r})"


def _condition(kb: KnowledgeBase, condition: Condition) -> str:
    variable = kb.variables[condition.variable]
    terms = [str(variable.term_names[term]) for term in condition.terms]
    verb = "IS NOT" if condition.negated else "IS"
    return repr((str(variable.name), verb, terms, float(missing_worth(kb, condition))))
