"""A file of users' own labels: a TOML table for each variable, with `Name = [points]` lines."""

import tomllib
from pathlib import Path

from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.fixed_labels import LabelsByVariable, labels_from_points


def read_labels(path: Path) -> LabelsByVariable:
    try:
        labels = labels_from_points(tomllib.loads(path.read_text("utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text", path) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"this is not valid TOML: {error}", path) from None
    except InputError as error:
        raise InputError(error.cause, path) from None
    if not labels:
        raise InputError("there are no labels in this file", path)
    return labels
