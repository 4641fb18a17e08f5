"""IEEE 1855 Fuzzy Markup Language (FML): a Mamdani system whose output is the class's index."""

import json
from collections.abc import Sequence
from math import ceil, inf, isfinite, log10

from lxml import etree

from keel_fkbel.formats.exports.terms import (
    Identifiers,
    nominal_degrees,
    refusal,
    refuse_beyond_mamdani,
    union_name,
    union_of,
    union_shapes,
    unions_by_variable,
)
from keel_fkbel.formats.knowledge_text import (
    conclusions,
    condition_text,
    missing_worth,
    number_text,
    operator_name,
)
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Rule, TConorm, TNorm
from keel_fkbel.fuzzy.variables import Label, Variable

Element = etree._Element

_NAMESPACE = "http://www.ieee1855.org"
_T_NORMS = {TNorm.PRODUCT: "PROD", TNorm.MINIMUM: "MIN"}
_T_CONORMS = {
    TConorm.PROBABILISTIC_SUM: "PROBOR",
    TConorm.MAXIMUM: "MAX",
    TConorm.BOUNDED_SUM: "BSUM",
    TConorm.DRASTIC: "DRS",
}
_ACCUMULATIONS = {Aggregation.SUM: "BSUM", Aggregation.WINNING_RULE: "MAX"}
_ANY = Label("Any", -inf, -inf, inf, inf)


def text(kb: KnowledgeBase) -> str:
    refuse_beyond_mamdani(kb, "fml")
    if kb.reasoning.t_norm not in _T_NORMS:
        raise refusal("fml", f"the t-norm {operator_name(kb.reasoning.t_norm)}")
    if not kb.variables:
        raise refusal("fml", "a model without inputs")
    system = _System(kb)
    for index, unions in enumerate(unions_by_variable(kb)):
        system.add_input(index, unions)
    system.add_rules(system.add_output())
    written = etree.tostring(system.root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return written.decode()


class _System:
    """Builds the document. Every name in it is an XML id, so no two may be alike."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb, self.names = kb, Identifiers()
        self.variables = [self.names.new(variable.name) for variable in kb.variables]
        self.target = self.names.new(kb.target.name)
        self.root = etree.Element(f"{{{_NAMESPACE}}}fuzzySystem", nsmap={None: _NAMESPACE})  # type: ignore[dict-item]
        self.root.set("name", self.names.new("keel_fkbel"))
        _comment(self.root, "Numeric inputs cannot be missing. Clamp them to their domains.")
        self.base = _add(self.root, "knowledgeBase")
        self.terms: dict[Condition, str] = {}
        self.always = ""
        """The first input's term that is 1 everywhere."""

    def add_input(self, index: int, unions: Sequence[Condition]) -> None:
        variable = self.kb.variables[index]
        left, right = _domain(variable)
        element = self._variable(self.variables[index], variable.name, left, right, "input")
        shapes: dict[Label, str] = {}

        def shape(label: Label) -> str:
            if label not in shapes:
                term, shapes[label] = self._term(element, label.name)
                _add_shape(term, [min(max(point, left), right) for point in label.points])
            return shapes[label]

        if variable.attribute.is_nominal:
            _comment(element, _codes([*map(json.dumps, variable.attribute.values), "missing"]))
        for label in variable.labels:
            shape(label)
        for union in unions:
            if variable.attribute.is_nominal:
                degrees = [*nominal_degrees(self.kb, union), missing_worth(self.kb, union)]
                term, self.terms[union] = self._term(element, union_name(self.kb, union))
                points = _add(term, "pointSetShape")
                for code, degree in enumerate(degrees):
                    _add(points, "point", x=code, y=degree)
            elif union.missing or not union.terms:
                raise refusal("fml", f"'{condition_text(self.kb, union)}' on a numeric input")
            else:
                parts = list(map(shape, union_shapes(self.kb, union)))
                self.terms[union] = self._joined(element, union, parts)
        if index == 0:
            self.always = shape(_ANY)
        elif not (variable.labels or unions):
            shape(_ANY)  # a variable must have a term

    def _joined(self, variable: Element, union: Condition, parts: list[str]) -> str:
        """A term that is the OR of others, nested two at a time."""
        if len(parts) == 1:
            return parts[0]
        term, name = self._term(variable, union_name(self.kb, union))
        levels = [_add(term, "circularDefinition")]
        for _ in parts[1:]:
            levels.append(_add(levels[-1], "or"))
            levels[-1].set("t-conorm", _T_CONORMS[self.kb.reasoning.t_conorm])
        for level, part in zip([levels[-1], *levels[:0:-1]], parts, strict=True):
            _add(level, "termName").text = part
        return name

    def add_output(self) -> list[str]:
        """Returns the classes' terms."""
        kb, labels = self.kb, self.kb.target.values
        element = self._variable(self.target, kb.target.name, -0.5, len(labels) - 0.5, "output")
        element.set("accumulation", _ACCUMULATIONS[kb.reasoning.aggregation])
        element.set("defuzzifier", "LM")
        element.set("defaultValue", str(kb.default_class))
        _comment(element, _codes([json.dumps(label) for label in labels]))
        classes = []
        for index, label in enumerate(labels):
            term, name = self._term(element, label)
            _add(term, "singletonShape", param1=index)
            classes.append(name)
        return classes

    def add_rules(self, classes: Sequence[str]) -> None:
        kb, t_norm = self.kb, _T_NORMS[self.kb.reasoning.t_norm]
        name, divisor = self.names.new("rules"), _divisor(kb)
        base = _add(self.root, "mamdaniRuleBase", name=name, activationMethod="PROD")
        base.set("andMethod", t_norm)
        if divisor > 1:
            _comment(base, f"Weights are divided by {divisor}, so that no sum reaches its bound.")
        for number, rule in enumerate(kb.rules or [Rule((), (0.0,))], 1):  # FML needs a rule
            clauses = [
                (self.variables[each.variable], self.terms[union_of(each)], each.negated)
                for each in rule.conditions
            ]
            for index, weight in conclusions(rule):
                element = _add(base, "rule", name=self.names.new(f"rule_{number}"))
                element.set("andMethod", t_norm)
                element.set("weight", f"{min(weight / divisor, 1):.15g}")
                antecedent = _add(element, "antecedent")
                for clause in clauses or [(self.variables[0], self.always, False)]:
                    _add_clause(antecedent, *clause)
                _add_clause(_add(_add(element, "consequent"), "then"), self.target, classes[index])

    def _variable(self, name: str, original: str, left: float, right: float, kind: str) -> Element:
        if name != original:
            _comment(self.base, f"{name} is {json.dumps(original)}")
        return _add(
            self.base, "fuzzyVariable", name=name, type=kind, domainleft=left, domainright=right
        )

    def _term(self, variable: Element, wanted: str) -> tuple[Element, str]:
        name = self.names.new(f"{variable.get('name')}_{wanted}")
        return _add(variable, "fuzzyTerm", name=name), name


def _divisor(kb: KnowledgeBase) -> int:
    """FML's only sum stops at 1. Weights divided by this never get there."""
    if kb.reasoning.aggregation != Aggregation.SUM:
        return 1
    totals = map(sum, zip(*(rule.weights for rule in kb.rules), strict=True))
    return int(10 ** ceil(log10(max([1, *totals]))))


def _domain(variable: Variable) -> tuple[float, float]:
    """A range beyond which no label changes."""
    if variable.attribute.is_nominal:
        return 0, len(variable.attribute.values)
    points = [point for label in variable.labels for point in label.points if isfinite(point)]
    points += variable.attribute.bounds or ()
    left, right = min(points, default=0), max(points, default=0)
    # A label that jumps at an end of the range needs room on its far side.
    edges = [edge for label in variable.labels for edge in (label.points[:2], label.points[2:])]
    margin = (right - left) or abs(left) or 1
    return left - margin * ((left, left) in edges), right + margin * ((right, right) in edges)


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    texts = {key: x if isinstance(x, str) else number_text(x) for key, x in attributes.items()}
    return etree.SubElement(parent, f"{{{_NAMESPACE}}}{tag}", texts)


def _add_shape(term: Element, points: Sequence[float]) -> None:
    a, b, c, d = points
    if a < b == c < d:
        _add(term, "triangularShape", param1=a, param2=b, param3=d)
    else:
        _add(term, "trapezoidShape", param1=a, param2=b, param3=c, param4=d)


def _add_clause(parent: Element, variable: str, term: str, negated: bool = False) -> None:
    clause = _add(parent, "clause", modifier="not") if negated else _add(parent, "clause")
    _add(clause, "variable").text = variable
    _add(clause, "term").text = term


def _codes(names: Sequence[str]) -> str:
    return ", ".join(f"{code} is {name}" for code, name in enumerate(names))


def _comment(parent: Element, words: str) -> None:
    """Users' names come as JSON strings, where the `--` that XML forbids can be escaped."""
    parent.append(etree.Comment(" " + words.replace("--", r"-\u002d") + " "))
