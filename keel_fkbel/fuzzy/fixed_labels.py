"""Labels that users give, and the checks that they make sense."""

from collections.abc import Mapping, Sequence
from math import inf

from keel_fkbel.dataset import Attribute
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.fuzzy.variables import Label

MOST_LABELS = 15

LabelsByVariable = Mapping[str, tuple[Label, ...]]


def labels_from_points(given: object) -> LabelsByVariable:
    """Labels from {variable: {label: points}}: a triangle's 3 points or a trapezoid's 4."""
    if not isinstance(given, Mapping) or not all(isinstance(v, Mapping) for v in given.values()):
        raise InputError("fixed labels must map each variable to its labels' names and points")
    return {
        str(variable): tuple(_label(variable, name, points) for name, points in labels.items())
        for variable, labels in given.items()
    }


def _label(variable: str, name: str, given: Sequence[float]) -> Label:
    try:
        points = [] if isinstance(given, str) else [float(point) for point in given]
    except TypeError, ValueError:
        points = []
    if len(points) not in (3, 4):
        raise InputError(f"the label '{name}' of '{variable}' needs 3 or 4 numbers, not {given!r}")
    if len(points) == 3:
        a, peak, d = points
        points = [a, a if a == -inf else peak, d if d == inf else peak, d]
    return Label(str(name), *points)


def checked_labels(given: LabelsByVariable, inputs: Sequence[Attribute]) -> LabelsByVariable:
    """Each variable's labels from left to right, once they are known to make sense."""
    attributes = {attribute.name: attribute for attribute in inputs}
    for variable, labels in given.items():
        if variable not in attributes:
            hint = suggestion(variable, attributes)
            raise InputError(f"labels are fixed for '{variable}', which is not an input{hint}")
        if attributes[variable].is_nominal:
            raise InputError(f"'{variable}' is nominal, so it cannot have labels")
        if not 2 <= len(labels) <= MOST_LABELS:
            raise InputError(f"'{variable}' needs 2 to {MOST_LABELS} labels, not {len(labels)}")
        if len({label.name.casefold() for label in labels}) < len(labels):
            raise InputError(f"two labels of '{variable}' have the same name")
        for label in labels:
            if fault := _fault(label):
                raise InputError(f"the label '{label.name}' of '{variable}' {fault}")
    return {
        variable: tuple(sorted(labels, key=lambda label: (label.b, label.c)))
        for variable, labels in given.items()
    }


def _fault(label: Label) -> str:
    a, b, c, d = label.points
    if label.name.strip().casefold() in ("", "missing"):
        return "needs another name"
    if not a <= b <= c <= d:
        return f"needs points that never fall, not {label.points}"
    if (a == -inf) != (b == -inf) or (c == inf) != (d == inf) or b == inf or c == -inf:
        return "has an endless slope; an outer label is (-inf, b, c) or (a, b, inf)"
    return ""
