"""The FuzzyLite Language (FLL).

FuzzyLite's shapes give no degree to a missing value. So a first block of rules turns each
input into degrees, of a missing value too, and the model's own rules read those.
"""

from collections.abc import Iterable, Iterator

from keel_fkbel.formats.exports.terms import (
    Identifiers,
    nominal_degrees,
    refuse_beyond_mamdani,
    union_name,
    union_of,
    union_shapes,
    unions_by_variable,
)
from keel_fkbel.formats.knowledge_text import conclusions, missing_worth, name_text, number_text
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Aggregation, Condition, TConorm, TNorm
from keel_fkbel.fuzzy.variables import Label

_T_NORMS = {
    TNorm.PRODUCT: "AlgebraicProduct",
    TNorm.MINIMUM: "Minimum",
    TNorm.LUKASIEWICZ: "BoundedDifference",
    TNorm.DRASTIC: "DrasticProduct",
}
_T_CONORMS = {
    TConorm.PROBABILISTIC_SUM: "AlgebraicSum",
    TConorm.MAXIMUM: "Maximum",
    TConorm.BOUNDED_SUM: "BoundedSum",
    TConorm.DRASTIC: "DrasticSum",
}
_AGGREGATIONS = {Aggregation.SUM: "UnboundedSum", Aggregation.WINNING_RULE: "Maximum"}
# FuzzyLite's rule parser takes its keywords, hedges and functions for what they are, anywhere.
_RESERVED = """if is then and or with any extremely not seldom somewhat very x nan inf pi
    gt ge eq neq le lt min max abs fabs ceil floor round exp log log10 log1p pow sqrt fmod
    sin cos tan sinh cosh tanh asin acos atan atan2 asinh acosh atanh""".split()  # noqa: SIM905
_TIE = 1e-12


def text(kb: KnowledgeBase) -> str:
    refuse_beyond_mamdani(kb, "fll")
    engine = _Engine(kb)
    for index, unions in enumerate(unions_by_variable(kb)):
        engine.add_variable(index, unions)
    sections = [
        "# Give a nominal value as its index and a missing value as nan.\n"
        f"# The value of the output {engine.target} is the index of the predicted class.\n"
        "Engine: keel_fkbel",
        *engine.inputs,
        _section(f"OutputVariable: {engine.target}", engine.target_lines()),
        *engine.degrees,
        _block("degrees", kb, engine.degree_rules),
        _block("rules", kb, engine.rules()),
    ]
    return "\n\n".join(sections) + "\n"


class _Engine:
    """Gathers the sections, and the identifiers that the rules will use."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb, self.names = kb, Identifiers(_RESERVED)
        self.variables = [self.names.new(variable.name) for variable in kb.variables]
        self.target = self.names.new(kb.target.name)
        self.classes = list(map(Identifiers(_RESERVED).new, kb.target.values))
        self.inputs: list[str] = []
        self.degrees: list[str] = []
        self.degree_rules: list[str] = []
        self.propositions: dict[Condition, tuple[str, str]] = {}

    def add_variable(self, index: int, unions: list[Condition]) -> None:
        variable, name = self.kb.variables[index], self.variables[index]
        degree_variable = self.names.new(f"{name}_degree")
        term_names, union_names = Identifiers(_RESERVED), Identifiers(_RESERVED)
        terms: dict[str, str] = {}

        def term(wanted: str, shape: str) -> str:
            if shape not in terms:
                terms[shape] = term_names.new(wanted)
            return terms[shape]

        for label in variable.labels:
            term(label.name, _shape(label))
        for union in unions:
            degree = union_names.new(union_name(self.kb, union))
            self.propositions[union] = degree_variable, degree
            then = f"then {degree_variable} is {degree}"
            for wanted, shape in self._shapes(union):
                self.degree_rules.append(f"if {name} is {term(wanted, shape)} {then}")
            if worth := missing_worth(self.kb, union):
                missing = term("Missing", "Function eq(x, nan)")
                self.degree_rules.append(f"if {name} is {missing} {then} with {number_text(worth)}")

        values = variable.attribute.values
        bounds = (0, len(values) - 1) if values else variable.attribute.bounds
        lines = [f"range: {_numbers(bounds)}"] if bounds else []
        lines += [f"# {code} is {name_text(value)}" for code, value in enumerate(values)]
        lines += [f"term: {term_name} {shape}" for shape, term_name in terms.items()]
        self.inputs.append(_section(f"InputVariable: {name}{_aka(name, variable.name)}", lines))
        if unions:
            lines = [f"aggregation: {_T_CONORMS[self.kb.reasoning.t_conorm]}"]
            lines += ["defuzzifier: WeightedSum TakagiSugeno"]
            lines += [f"term: {self.propositions[union][1]} Constant 1" for union in unions]
            self.degrees.append(_section(f"OutputVariable: {degree_variable}", lines))

    def _shapes(self, union: Condition) -> list[tuple[str, str]]:
        """The (name, shape) pairs whose OR is a union, where the value is not missing."""
        if not self.kb.variables[union.variable].attribute.values:
            return [(label.name, _shape(label)) for label in union_shapes(self.kb, union)]
        points = [x for point in enumerate(nominal_degrees(self.kb, union)) for x in point]
        # With one point alone, numpy's interpolation would give its degree to nan as well.
        points += [1, points[1]] * (len(points) == 2)
        return [(union_name(self.kb, union), f"Discrete {_numbers(points)}")]

    def target_lines(self) -> Iterator[str]:
        kb = self.kb
        yield f"range: -0.5 {len(self.classes) - 0.5}"
        yield f"aggregation: {_AGGREGATIONS[kb.reasoning.aggregation]}"
        yield f"defuzzifier: SmallestOfMaximum {len(self.classes)}"
        yield f"default: {kb.default_class}"
        yield "# Heights fall by a hair, so that the first class wins a tie despite rounding."
        for index, (name, label) in enumerate(zip(self.classes, kb.target.values, strict=True)):
            shape = _numbers((index - 0.5, index + 0.5, round(1 - index * _TIE, 12)))
            yield f"term: {name} Rectangle {shape}{_aka(name, label)}"

    def rules(self) -> Iterator[str]:
        for rule in self.kb.rules:
            antecedent = " and ".join(map(self._proposition, rule.conditions))
            for index, weight in conclusions(rule):
                yield (
                    f"if {antecedent or self.target + ' is any'} "
                    f"then {self.target} is {self.classes[index]} with {number_text(weight)}"
                )

    def _proposition(self, condition: Condition) -> str:
        variable, term = self.propositions[union_of(condition)]
        return f"{variable} is {'not ' * condition.negated}{term}"


def _shape(label: Label) -> str:
    if label.b == label.c:
        return f"Triangle {_numbers((label.a, label.b, label.d))}"
    return f"Trapezoid {_numbers(label.points)}"


def _numbers(numbers: Iterable[float]) -> str:
    return " ".join(map(number_text, numbers))


def _aka(identifier: str, name: str) -> str:
    return "" if identifier == name else f"  # {name_text(name)}"


def _section(heading: str, lines: Iterable[str]) -> str:
    return "\n  ".join((heading, *lines))


def _block(name: str, kb: KnowledgeBase, rules: Iterable[str]) -> str:
    operators = (
        f"conjunction: {_T_NORMS[kb.reasoning.t_norm]}",
        "implication: AlgebraicProduct",
        "activation: General",
    )
    return _section(f"RuleBlock: {name}", (*operators, *(f"rule: {rule}" for rule in rules)))
