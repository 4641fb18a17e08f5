"""A knowledge base as a JSON document. Rules name their variables, terms and classes."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields, replace
from enum import IntEnum
from math import inf, isfinite
from typing import Any

from keel_fkbel.dataset import Attribute
from keel_fkbel.formats.class_types import CLASS_TYPES
from keel_fkbel.formats.json_fields import Document, Field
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
from keel_fkbel.fuzzy.variables import Label, Variable

_OPERATORS: dict[str, type[IntEnum]] = {
    "t_norm": TNorm,
    "t_conorm": TConorm,
    "weighting": Weighting,
    "aggregation": Aggregation,
}
_KINDS: dict[str, Any] = {kind: kind for kind in ("real", "integer", "nominal")}
Positions = Mapping[str, int]


def document(knowledge: KnowledgeBase) -> Document:
    return {
        "target": attribute_document(knowledge.target),
        "rules": [_rule_document(rule, knowledge) for rule in knowledge.rules],
        "fallback": knowledge.fallback,
        "reasoning": {name: getattr(knowledge.reasoning, name).name.lower() for name in _OPERATORS},
        "variables": [_variable_document(variable) for variable in knowledge.variables],
        "origin": asdict(knowledge.origin),
        **_present(scale=knowledge.scale, history=knowledge.history),
    }


def attribute_document(attribute: Attribute) -> Document:
    optional = _present(values=attribute.values, bounds=attribute.bounds)
    return {"name": attribute.name, "kind": attribute.kind, **optional}


def _variable_document(variable: Variable) -> Document:
    return attribute_document(variable.attribute) | _present(
        labels=[_label_document(label) for label in variable.labels],
        missing_degrees=variable.missing_degrees,
        unseen=[variable.attribute.values[index] for index in variable.unseen],
        base_labels=[_label_document(label) for label in variable.base_labels],
        importance=variable.importance or None,
    )


def _label_document(label: Label) -> Document:
    """JSON has no infinity: the open side of an outer label is null."""
    return {"name": label.name, "points": [x if isfinite(x) else None for x in label.points]}


def _rule_document(rule: Rule, knowledge: KnowledgeBase) -> Document:
    conditions = []
    for condition in rule.conditions:
        variable = knowledge.variables[condition.variable]
        names = variable.term_names
        conditions.append(
            {"variable": variable.name, "terms": [names[term] for term in condition.terms]}
            | _present(missing=condition.missing or None, negated=condition.negated or None)
        )
    weights = zip(knowledge.target.values, rule.weights, strict=True)
    return {"if": conditions, "then": {name: weight for name, weight in weights if weight}} | (
        _present(secondary=rule.secondary or None, support=rule.support, confidence=rule.confidence)
    )


def _present(**members: Any) -> Document:
    return {
        key: value
        for key, value in members.items()
        if (len(value) if isinstance(value, Sequence) else value is not None)
    }


def model(root: Field) -> KnowledgeBase:
    target = read_attribute(root["target"])
    root["target"]["values"].require(bool(target.values), "list the classes")
    classes = _positions(root["target"]["values"], target.values)
    variables = root["variables"].each(_read_variable)
    places = _positions(root["variables"], [variable.name for variable in variables])
    terms = [_positions(root["variables"], variable.term_names) for variable in variables]
    fallback = root["fallback"].each(Field.degree, len(classes))
    root["fallback"].require(any(fallback), "give some class a probability")
    scale = root["scale"].optional(Field.number)
    root["scale"].require(scale is None or scale >= 0, "not be negative")
    operators: Document = {
        name: root["reasoning"][name].choice({each.name.lower(): each for each in kinds})
        for name, kinds in _OPERATORS.items()
    }
    rules = root["rules"].each(lambda rule: _read_rule(rule, places, terms, classes))
    history = root["history"].otherwise([]).each(Field.number)
    reasoning, origin = Reasoning(**operators), _read_origin(root["origin"].otherwise({}))
    return KnowledgeBase(variables, target, rules, fallback, reasoning, scale, history, origin)


def _read_origin(field: Field) -> Origin:
    origin = Origin(*(field[each.name].otherwise(each.default).text() for each in fields(Origin)))
    field["class_type"].require(origin.class_type in CLASS_TYPES, "be str, int, float or bool")
    return origin


def read_attribute(field: Field) -> Attribute:
    attribute = Attribute(field["name"].text(), field["kind"].choice(_KINDS))
    if attribute.is_nominal:
        attribute = replace(attribute, values=field["values"].otherwise([]).each(Field.text))
    bounds = field["bounds"].optional(lambda pair: pair.each(Field.number, 2))
    return replace(attribute, bounds=(bounds[0], bounds[1])) if bounds else attribute


def _read_variable(field: Field) -> Variable:
    attribute = read_attribute(field)
    values = _positions(field["values"], attribute.values)
    variable = Variable(
        attribute,
        field["labels"].otherwise([]).each(_read_label, 0 if attribute.is_nominal else None),
        field["missing_degrees"].otherwise([]).each(Field.degree),
        field["unseen"].otherwise([]).each(lambda value: value.choice(values)),
        field["base_labels"].otherwise([]).each(_read_label),
        field["importance"].otherwise(0).number(),
    )
    complete = len(variable.missing_degrees) in (0, len(variable.term_names))
    field["missing_degrees"].require(complete, "hold one degree for each term")
    return variable


def _read_label(field: Field) -> Label:
    given = field["points"].each(lambda point: point.optional(Field.number), 4)
    a, b, c, d = (
        end if point is None else point
        for point, end in zip(given, (-inf, -inf, inf, inf), strict=True)
    )
    paired = isfinite(a) == isfinite(b) and isfinite(c) == isfinite(d)
    field["points"].require(a <= b <= c <= d and paired, "ascend, with null twice for an open side")
    return Label(field["name"].text(), a, b, c, d)


def _read_rule(
    field: Field, variables: Positions, terms: Sequence[Positions], classes: Positions
) -> Rule:
    def read_condition(condition: Field) -> Condition:
        variable = condition["variable"].choice(variables)
        named = condition["terms"].each(lambda term: term.choice(terms[variable]))
        return Condition(variable, named, condition["missing"].flag(), condition["negated"].flag())

    then, weights = field["then"], [0.0] * len(classes)
    then.require(isinstance(then.value, dict), "give weights by class")
    for name in then.value:
        weights[replace(then, value=name).choice(classes)] = then[name].degree()
    return Rule(
        field["if"].each(read_condition),
        tuple(weights),
        field["secondary"].flag(),
        field["support"].optional(Field.number),
        field["confidence"].optional(Field.number),
    )


def _positions(field: Field, names: Sequence[str]) -> Positions:
    positions = {name: index for index, name in enumerate(names)}
    field.require(len(positions) == len(names), "not repeat a name")
    return positions
