"""Reading variables and their labels from text in the layout of the data base (e0)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf, isfinite
from os import PathLike
from typing import Literal

from keel_fkbel.dataset import Attribute
from keel_fkbel.errors import InputError
from keel_fkbel.formats.knowledge_tokens import Line, token_lines
from keel_fkbel.formats.lines import read_lines
from keel_fkbel.fuzzy.variables import Label, Variable

_KINDS: dict[str, Literal["real", "integer", "nominal"]] = {
    "real": "real",
    "integer": "integer",
    "nominal": "nominal",
}


def read_labels(path: str | PathLike[str]) -> dict[str, tuple[Label, ...]]:
    """A user's own labels, by variable. A whole data base will do, ours or KEEL's."""
    lines = (line for line in token_lines(read_lines(path), path) if line.peek()[0] != "@")
    labels = {
        variable.name: variable.labels
        for variable in parse_variables(lines)
        if any(isfinite(point) for label in variable.labels for point in label.points)
    }
    if not labels:
        raise InputError("there are no labels, such as 'Low: (-inf, 60, 80)', in this file", path)
    return labels


def parse_variables(lines: Iterable[Line]) -> tuple[Variable, ...]:
    """Each variable is a heading, `name:`, and then a line for each label or value."""
    blocks: dict[str, tuple[Attribute, list[Line]]] = {}
    terms: list[Line] | None = None
    for line in lines:
        if line.peek(1) == ":" and line.peek(2).lower() in ("", "[", *_KINDS):
            attribute, terms = _attribute(line), []
            if attribute.name in blocks:
                raise line.error(f"the variable '{attribute.name}' is given twice")
            blocks[attribute.name] = attribute, terms
        elif terms is None:
            raise line.error("expected a variable, such as 'width:' or '\"sepal width\":'")
        else:
            terms.append(line)
    return tuple(_variable(*block) for block in blocks.values())


def _attribute(line: Line) -> Attribute:
    attribute = Attribute(line.name("a variable"))
    line.expect(":")
    if line.peek() not in ("", "["):
        attribute = replace(attribute, kind=line.choice("a type", _KINDS))
    if line.accept("["):
        bounds = line.series(line.real)
        line.expect("]")
        if len(bounds) != 2 or not all(map(isfinite, bounds)):
            raise line.error("a range is two numbers, such as [0, 10]")
        attribute = replace(attribute, bounds=(bounds[0], bounds[1]))
    line.finish()
    return attribute


def _variable(attribute: Attribute, lines: Sequence[Line]) -> Variable:
    names: dict[str, None] = {}
    labels, unseen, missing_degrees = [], [], {}
    for index, line in enumerate(lines):
        name = line.name("a value" if attribute.is_nominal else "a label")
        if name in names:
            raise line.error(f"'{name}' is given twice for '{attribute.name}'")
        names[name] = None
        if not attribute.is_nominal:
            labels.append(_label(name, line))
        if line.accept("if missing :"):
            missing_degrees[index] = line.degree("a missing value's degree")
            line.accept(",")
        if attribute.is_nominal and line.accept("unseen"):
            unseen.append(index)
        line.finish()
    return Variable(
        replace(attribute, values=tuple(names)) if attribute.is_nominal else attribute,
        tuple(labels),
        tuple(missing_degrees.get(index, 0.0) for index in range(len(lines)) if missing_degrees),
        tuple(unseen),
    )


def _label(name: str, line: Line) -> Label:
    if not line.accept(": ("):
        raise line.error(
            "expected a label such as 'Low: (0, 1, 2)'; a name that holds a space needs quotes"
        )
    points = line.series(line.real)
    line.expect(")")
    if len(points) not in (3, 4):
        raise line.error(f"the label '{name}' needs 3 or 4 points, not {len(points)}")
    a, b, c, d = points[0], points[1], points[-2], points[-1]
    if not a <= b <= c <= d or b == inf or c == -inf:
        raise line.error(f"the points of the label '{name}' must go from left to right")
    return Label(name, a, a if a == -inf else b, d if d == inf else c, d)
