"""The types in which Python gets a saved model's classes back."""

from collections.abc import Callable, Sequence

CLASS_TYPES: dict[str, Callable[[str], object]] = {
    "str": str,
    "int": int,
    "float": float,
    "bool": {"True": True, "False": False}.__getitem__,
}


def fitting_type(class_type: str, names: Sequence[str]) -> str:
    """This type, or "str" once an edit or a retained case has brought a class of another."""
    try:
        distinct = set(map(CLASS_TYPES[class_type], names))
    except ValueError, KeyError:
        return "str"
    return class_type if len(distinct) == len(names) else "str"
