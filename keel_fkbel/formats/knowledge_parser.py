"""Reading a model back from its text: a data base and a rule base, perhaps edited."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from math import inf
from os import PathLike

from keel_fkbel.dataset import Attribute
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.formats.class_types import CLASS_TYPES
from keel_fkbel.formats.data_base_parser import parse_variables
from keel_fkbel.formats.knowledge_text import operator_name
from keel_fkbel.formats.knowledge_tokens import Line, token_lines
from keel_fkbel.formats.lines import read_lines
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase, Origin
from keel_fkbel.fuzzy.rules import (
    Aggregation,
    Condition,
    Reasoning,
    Rule,
    TConorm,
    TNorm,
    Weighting,
)
from keel_fkbel.fuzzy.variables import Variable

_REQUIRED = ("@Classes", "@Reasoning method")
_OPTIONAL = ("@If no rule fires", "@AND", "@OR", "@Weighting", "@Probability scale", "@Class type")
_INFORMATIVE = (  # an edit need not keep these up to date
    "@Number of variables",
    "@Number of rules",
    "@Conditions per rule",
    "@Training accuracy",
    "@Test accuracy",
)
_CLASS_TYPES = {name: name for name in CLASS_TYPES}


def read_knowledge_base(path: str | PathLike[str]) -> KnowledgeBase:
    """The model that `knowledge_text` printed. Rules' support and confidence are not kept."""
    settings, variable_lines, rule_lines = _sort_lines(path)

    def setting[T](name: str, read: Callable[[Line], T], default: T) -> T:
        if name not in settings:
            return default
        value = read(settings[name])
        settings[name].finish()
        return value

    def operator[Operator: Enum](name: str, default: Operator) -> Operator:
        kinds = {operator_name(kind): kind for kind in type(default)}
        return setting(name, lambda line: line.choice(f"a choice for {name}", kinds), default)

    variables, target = parse_variables(variable_lines), _target(settings["@Classes"])
    names, count = _Names.of(variables, target), len(target.values)
    class_type = setting("@Class type", lambda line: line.choice("a type", _CLASS_TYPES), "str")
    kb = KnowledgeBase(
        variables,
        target,
        tuple(_rule(line, names) for line in rule_lines),
        setting("@If no rule fires", partial(_fallback, count), (1 / count,) * count),
        Reasoning(
            operator("@AND", TNorm.PRODUCT),
            operator("@OR", TConorm.BOUNDED_SUM),
            operator("@Weighting", Weighting.IDENTITY),
            operator("@Reasoning method", Aggregation.SUM),
        ),
        setting("@Probability scale", _scale, None),
        origin=Origin(class_type=class_type),
    )
    if kb.reasoning.aggregation == Aggregation.SIMILARITY:
        raise InputError("similarity rules are no model without their cases; use the JSON", path)
    for rule, line in zip(kb.rules, rule_lines, strict=True):
        for name, weight, share in zip(target.values, rule.weights, kb.fallback, strict=True):
            if weight and not share and kb.scale is not None:
                raise line.error(f"a rule for '{name}' needs it above 0 in '@If no rule fires'")
    return kb


def _sort_lines(path: str | PathLike[str]) -> tuple[dict[str, Line], list[Line], list[Line]]:
    """The settings by name, the lines of the data base, and the rules."""
    texts = read_lines(path)
    for name in _REQUIRED:
        if not any(text.lstrip().lower().startswith(name.lower()) for text in texts):
            cause = f"this is neither a saved model nor a whole printed one, with a '{name}:' line"
            raise InputError(cause, path)
    settings: dict[str, Line] = {}
    variable_lines, rule_lines = [], []
    for line in token_lines(texts, path):
        if line.peek().startswith("@"):
            name = _setting_name(line)
            if settings.setdefault(name, line) is not line:
                raise line.error(f"{name} is given twice")
        elif line.peek().lower() == "if" or {"is", "then"} & {*map(str.lower, line.tokens)}:
            rule_lines.append(line)
        else:
            variable_lines.append(line)
    if not variable_lines and "@Number of variables" not in settings:
        raise InputError("these rules lack their labels: put the data base (e0) before them", path)
    return settings, variable_lines, rule_lines


def _setting_name(line: Line) -> str:
    known = (*_REQUIRED, *_OPTIONAL, *_INFORMATIVE)
    for name in known:
        if line.accept(f"{name} :"):
            return name
    written = " ".join(line.tokens).partition(" :")[0]
    hint = suggestion(written, [f"{name}:" for name in known])
    raise line.error(f"unknown setting '{written:.40}'{hint}")


def _target(line: Line) -> Attribute:
    name = line.name("the class column")
    line.expect("{")
    classes = line.series(lambda: line.name("a class"))
    line.expect("}")
    line.finish()
    if len(set(classes)) < len(classes):
        raise line.error("a class is given twice")
    return Attribute(name, "nominal", tuple(classes))


def _fallback(class_count: int, line: Line) -> tuple[float, ...]:
    shares = line.series(lambda: line.degree("a probability"))
    if len(shares) != class_count or not any(shares):
        raise line.error(f"expected {class_count} probabilities, one for each class, not all 0")
    return tuple(shares)


def _scale(line: Line) -> float | None:
    scale = None if line.accept("None") else line.real()
    if scale is not None and not 0 <= scale < inf:
        raise line.error("the scale must be None or a number from 0 up")
    return scale


@dataclass(frozen=True)
class _Names:
    """The index behind each name that a rule may use."""

    variables: Mapping[str, int]
    terms: Sequence[tuple[str, Mapping[str, int]]]
    """For each variable, what its terms are called in a message, and the terms."""
    classes: Mapping[str, int]

    @classmethod
    def of(cls, variables: Sequence[Variable], target: Attribute) -> _Names:
        terms = [
            (
                f"a {'value' if variable.attribute.is_nominal else 'label'} of '{variable.name}'",
                _indices(variable.term_names),
            )
            for variable in variables
        ]
        return cls(_indices(each.name for each in variables), terms, _indices(target.values))


def _indices(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def _rule(line: Line, names: _Names) -> Rule:
    if line.peek(1) == ":":  # the rule's number, which need not be right
        line.position += 2
    line.expect("IF")
    conditions = [] if line.accept("TRUE") else line.series(lambda: _condition(line, names), "AND")
    if line.accept("OR"):
        raise line.error("OR joins labels, as in 'x IS (Low OR High)'; else write two rules")
    if not line.accept("THEN"):
        raise line.unexpected("AND or THEN")
    conclusions = line.series(lambda: _conclusion(line, names), "AND")
    weights = dict(conclusions)
    if len(weights) < len(conclusions):
        raise line.error("this rule concludes a class twice")
    secondary = line.accept("( secondary )")
    line.finish()
    by_class = tuple(weights.get(index, 0.0) for index in range(len(names.classes)))
    return Rule(tuple(conditions), by_class, secondary)


def _condition(line: Line, names: _Names) -> Condition:
    variable = line.choice("a variable", names.variables)
    line.expect("IS")
    negated = line.accept("NOT")

    def term() -> int | None:
        return None if line.accept("Missing") else line.choice(*names.terms[variable])

    if line.accept("( )"):
        terms = []
    elif line.accept("("):
        terms = line.series(term, "OR")
        line.expect(")")
    else:
        terms = [term()]
    listed = tuple(index for index in dict.fromkeys(terms) if index is not None)
    return Condition(variable, listed, None in terms, negated)


def _conclusion(line: Line, names: _Names) -> tuple[int, float]:
    index = line.choice("a class", names.classes)
    if not line.accept("with"):
        return index, 1.0
    line.expect("Rule Weight :")
    return index, line.degree("a rule's weight")
