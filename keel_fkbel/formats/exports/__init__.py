"""A model in other tools' languages. What a language cannot say is refused by name."""

from pkgutil import resolve_name

from keel_fkbel.errors import InputError
lazy from keel_fkbel.learners.method import Model

FORMATS = {"fml": ".xml", "fll": ".fll", "python": ".py", "latex": ".tex"}
"""Each format, which is also its module's name, with its usual file ending."""


def export_text(model: Model, format: str) -> str:
    if format not in FORMATS:
        raise InputError(f"unknown format '{format}'; the formats are {', '.join(FORMATS)}")
    kb = model.knowledge_base
    if model is not kb and format != "latex":
        raise InputError(f"{format} cannot express a case base; latex gives its similarity rules")
    text: str = resolve_name(f"{__name__}.{format}:text")(kb)
    return text
