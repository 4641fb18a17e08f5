"""A knowledge base as text: KEEL's extra outputs e0 (data base) and e1 (rule base).

The text is the model, number for number; `knowledge_parser` reads it back. What follows
a `#` only explains.
"""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import reduce
from math import inf

from keel_fkbel.fuzzy.case_base import DOUBT, CaseBase
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Rule, TConorm, TNorm, Weighting
from keel_fkbel.fuzzy.variables import Label, Variable

KEYWORDS = frozenset(("if", "then", "and", "or", "not", "is", "true", "missing", "with"))
BARE_NAME = r"""[^\s()\[\]{},:"#]+"""

_RULES_ACROSS = 17
# The formulas are Python, and the Python export runs them.
T_NORMS = {
    TNorm.PRODUCT: "x * y",
    TNorm.MINIMUM: "min(x, y)",
    TNorm.LUKASIEWICZ: "max(0, x + y - 1)",
    TNorm.DRASTIC: "min(x, y) if max(x, y) == 1 else 0",
}
T_CONORMS: dict[TConorm, tuple[str, Callable[[float, float], float]]] = {
    TConorm.PROBABILISTIC_SUM: ("1 - (1 - x) * (1 - y)", lambda x, y: 1 - (1 - x) * (1 - y)),
    TConorm.MAXIMUM: ("max(x, y)", max),
    TConorm.BOUNDED_SUM: ("min(1, x + y)", lambda x, y: min(1.0, x + y)),
    TConorm.DRASTIC: ("max(x, y) if min(x, y) == 0 else 1", lambda x, y: 1 if x and y else x + y),
}
_WEIGHTINGS = {
    Weighting.IDENTITY: "a rule's vote is the truth of its IF times its weight",
    Weighting.CONTRAST: "with v the truth of its IF times its weight, "
    "a rule's vote is v * v if v < 0.5, else sqrt(v)",
}
_AGGREGATIONS = {
    Aggregation.SUM: "a class's score is the sum of its votes",
    Aggregation.WINNING_RULE: "a class's score is its highest vote",
    Aggregation.MEAN: "a class's score is the mean of its votes above 0",
    Aggregation.SIMILARITY: "the sum of the votes for Similarity=1 over the sum of all votes",
}


def name_text(name: str) -> str:
    """A name as rules print it: quoted if it holds a space or punctuation, or is a keyword."""
    bare = re.fullmatch(BARE_NAME, name) and name.isprintable() and name[0] not in "@%"
    if bare and name.lower() not in KEYWORDS:
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())


def number_text(number: float) -> str:
    """The shortest text that reads back as this very number."""
    return repr(float(number)).removesuffix(".0")


def percent_text(share: float | None) -> str:
    if share is None:
        return "-"
    return "<1" if 0 < share < 0.01 else f"{100 * share:.0f}"


def operator_name(operator: Enum) -> str:
    return operator.name.title()


def condition_text(kb: KnowledgeBase, condition: Condition) -> str:
    """Such as `depth IS (High OR Very_High)`."""
    variable = kb.variables[condition.variable]
    return f"{name_text(variable.name)} IS {terms_text(variable, condition)}"


def terms_text(variable: Variable, condition: Condition) -> str:
    """What follows a condition's IS."""
    names = variable.term_names
    terms = [name_text(names[term]) for term in condition.terms] + ["Missing"] * condition.missing
    union = terms[0] if len(terms) == 1 else f"({' OR '.join(terms)})"
    return "NOT " * condition.negated + union


def conclusions(rule: Rule) -> list[tuple[int, float]]:
    """The (class, weight) pairs worth printing, heaviest first."""
    pairs = [pair for pair in enumerate(rule.weights) if pair[1] > 0] or [(0, 0.0)]
    return sorted(pairs, key=lambda pair: -pair[1])


def antecedent_text(kb: KnowledgeBase, rule: Rule) -> str:
    """What stands between IF and THEN."""
    return " AND ".join(condition_text(kb, condition) for condition in rule.conditions) or "TRUE"


def rule_text(kb: KnowledgeBase, rule: Rule) -> str:
    """Such as `IF width IS Low THEN yes with Rule Weight: 0.8`."""
    consequent = " AND ".join(
        f"{name_text(kb.target.values[index])} with Rule Weight: {number_text(weight)}"
        for index, weight in conclusions(rule)
    )
    return f"IF {antecedent_text(kb, rule)} THEN {consequent}" + " (secondary)" * rule.secondary


def missing_worth(kb: KnowledgeBase, condition: Condition) -> float:
    """A condition's truth on a missing value. Unlike inference, this does not wait for numba."""
    degrees = kb.variables[condition.variable].missing_degrees
    terms = [degrees[term] for term in condition.terms] if degrees else []
    union = reduce(T_CONORMS[kb.reasoning.t_conorm][1], terms, float(condition.missing))
    union = 1.0 if union > 1 - 1e-12 else union  # as in inference
    return 1 - union if condition.negated else union


def used_conditions(kb: KnowledgeBase) -> list[Condition]:
    """The distinct conditions of the rules, in the order of their variables."""
    used = dict.fromkeys(condition for rule in kb.rules for condition in rule.conditions)
    return sorted(used, key=lambda condition: (condition.variable, condition.terms))


def knowledge_text(
    kb: KnowledgeBase, training_accuracy: float | None = None, test_accuracy: float | None = None
) -> str:
    """The whole model: the data base, then the rule base."""
    return data_base_text(kb) + "\n" + rule_base_text(kb, training_accuracy, test_accuracy)


def data_base_text(kb: KnowledgeBase) -> str:
    """Every variable with its labels or values."""
    triangular = all(_triangle(label) for variable in kb.variables for label in variable.labels)
    lines = [
        f"@Number of variables: {len(kb.variables)}",
        "# Triangular labels (a, b, c) rise from 0 at a to 1 at b, and fall to 0 at c."
        if triangular
        else "# Trapezoidal labels (a, b, c, d) rise from 0 at a to 1 at b, and fall from c to d.",
        "# A label stays at 1 towards -inf or inf.",
    ]
    if kb.reasoning.aggregation == Aggregation.SIMILARITY:
        lines.append("# Each variable is a difference: the problem minus the case.")
    elif any(variable.attribute.is_nominal for variable in kb.variables):
        lines.append("# Nominal values match or not. One that is unseen or not listed is missing.")
    for variable in kb.variables:
        attribute = variable.attribute
        bounds = f" [{_numbers(attribute.bounds)}]" if attribute.bounds else ""
        lines += ["", f"{_heading(variable.name)} {attribute.kind}{bounds}"]
        lines += _term_lines(variable, triangular)
    return "\n".join(lines) + "\n"


def _triangle(label: Label) -> tuple[float, float, float] | None:
    """The three points that say all about a label, if three do."""
    if label.b == -inf:
        return (label.a, label.c, label.d) if label.c < inf else None
    return (label.a, label.b, label.d) if label.c in (label.b, inf) else None


def _heading(name: str) -> str:
    """A name and a colon, which must not look like a rule's number."""
    return f'"{name}":' if re.fullmatch(r"[\d.]+", name) else f"{name_text(name)}:"


def _numbers(numbers: Iterable[float]) -> str:
    return ", ".join(map(number_text, numbers))


def _term_lines(variable: Variable, triangular: bool) -> Iterator[str]:
    terms = [name_text(value) for value in variable.attribute.values] or [
        f"{_heading(label.name)} ({_numbers((triangular and _triangle(label)) or label.points)})"
        for label in variable.labels
    ]
    width, unseen = max(map(len, terms), default=0), set(variable.unseen)
    for index, term in enumerate(terms):
        notes = ["unseen"] * (index in unseen)
        if variable.missing_degrees:
            notes.insert(0, f"if missing: {number_text(variable.missing_degrees[index])}")
        yield f"  {term:<{width}}  {', '.join(notes)}".rstrip()


def rule_base_text(
    kb: KnowledgeBase, training_accuracy: float | None = None, test_accuracy: float | None = None
) -> str:
    """The rules and how to reason with them. Accuracies are shares, from 0 to 1."""
    rules = [f"{number}: {rule_text(kb, rule)}" for number, rule in enumerate(kb.rules, 1)]
    if any(rule.secondary for rule in kb.rules):
        rules.append("# A secondary rule votes only if the other rules leave every score at 0.")
    aggregation = kb.reasoning.aggregation
    closing = [
        f"@Conditions per rule: {kb.condition_count / max(len(kb.rules), 1):.2f}",
        f"@Reasoning method: {operator_name(aggregation)}  # {_AGGREGATIONS[aggregation]}",
    ]
    for name, accuracy in (("Training", training_accuracy), ("Test", test_accuracy)):
        if accuracy is not None:
            closing.append(f"@{name} accuracy: {accuracy:.2%}")
    count = [f"@Number of rules: {len(kb.rules)}"]
    parts = count, rules, _statistics_lines(kb), _missing_lines(kb), _reasoning_lines(kb), closing
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def case_base_text(base: CaseBase) -> str:
    """What a case model has besides its rules, but for the cases themselves."""
    return (
        f"@Number of cases: {len(base.cases)}\n@Neighbours: {base.neighbours}"
        f"  # each votes (Sim / ({1 + DOUBT} - Sim)) ** 2 for its class\n"
    )


def _statistics_lines(kb: KnowledgeBase) -> list[str]:
    if all(rule.support is None for rule in kb.rules):
        return []
    columns = [
        (str(number), percent_text(rule.support), percent_text(rule.confidence))
        for number, rule in enumerate(kb.rules, 1)
    ]
    lines = []
    for first in range(0, len(columns), _RULES_ACROSS):
        rows = zip(*columns[first : first + _RULES_ACROSS], strict=True)
        for title, cells in zip(("Rule", "Support %", "Confidence %"), rows, strict=True):
            lines.append(f"# {title:<12}" + "".join(f"{cell:>5}" for cell in cells))
    return lines + textwrap.wrap(
        kb.origin.weighting_note, 100, initial_indent="# ", subsequent_indent="# "
    )


def _missing_lines(kb: KnowledgeBase) -> list[str]:
    by_variable: dict[int, list[str]] = {}
    for condition in used_conditions(kb):
        if worth := round(missing_worth(kb, condition), 12):
            terms = terms_text(kb.variables[condition.variable], condition)
            by_variable.setdefault(condition.variable, []).append(f"{terms}: {number_text(worth)}")
    if not by_variable:
        return ["# On a missing value, every condition is worth 0."] if kb.condition_count else []
    return ["# On a missing value, a condition is worth 0 unless it is listed here:"] + [
        f"#   {name_text(kb.variables[index].name)} IS {'; '.join(worths)}"
        for index, worths in by_variable.items()
    ]


def _reasoning_lines(kb: KnowledgeBase) -> list[str]:
    reasoning, classes = kb.reasoning, [name_text(label) for label in kb.target.values]
    scale = "None" if kb.scale is None else number_text(kb.scale)
    shared = "the scores" if kb.scale is None else "exp(scale * score)"
    if kb.scale is not None and not all(kb.fallback):
        shared += ", but 0 for a class that has 0 if no rule fires"
    return [
        f"@Classes: {name_text(kb.target.name)} {{{', '.join(classes)}}}"
        "  # the highest score wins, the first on a tie",
        f"@If no rule fires: {_numbers(kb.fallback)}"
        f"  # the classes' probabilities, so the answer is {classes[kb.default_class]}",
        f"@AND: {operator_name(reasoning.t_norm)}  # {T_NORMS[reasoning.t_norm]}",
        f"@OR: {operator_name(reasoning.t_conorm)}"
        f"  # {T_CONORMS[reasoning.t_conorm][0]}; NOT x is 1 - x",
        f"@Weighting: {operator_name(reasoning.weighting)}  # {_WEIGHTINGS[reasoning.weighting]}",
        f"@Probability scale: {scale}  # probabilities are in proportion to {shared}",
    ] + [f"@Class type: {kb.origin.class_type}"] * (kb.origin.class_type != "str")
