"""Saved models: strict JSON with a format version."""

from importlib import import_module
from os import PathLike
from pathlib import Path

from keel_fkbel.errors import InputError
from keel_fkbel.formats.files import write_files
from keel_fkbel.formats.json_fields import json_text, read_json
from keel_fkbel.formats.knowledge_parser import read_knowledge_base
lazy from keel_fkbel.learners.method import Model

FORMAT = "keel_fkbel model"
VERSION = 1
KINDS = {
    "KnowledgeBase": "keel_fkbel.formats.knowledge_json",
    "CaseBase": "keel_fkbel.formats.cases_json",
}
"""For each class of model, the module with its `document(model)` and `model(field)`."""


def model_text(model: Model) -> str:
    kind = type(model).__name__
    header = {"format": FORMAT, "version": VERSION, "kind": kind}
    return json_text(header | import_module(KINDS[kind]).document(model)) + "\n"


def save_model(model: Model, path: str | PathLike[str]) -> None:
    write_files({Path(path): model_text(model)})


def load_model(path: str | PathLike[str]) -> Model:
    """A saved model, or a knowledge base from its printed text."""
    if _is_text(Path(path)):
        return read_knowledge_base(path)
    root = read_json(Path(path))
    if not isinstance(root.value, dict) or root["format"].value != FORMAT:
        raise InputError("this is not a keel_fkbel model", path)
    version = root["version"].number()
    if version > VERSION:
        raise InputError(f"model format {version:g} needs a newer keel_fkbel than this", path)
    root["version"].require(version == VERSION, f"be {VERSION}")
    model: Model = import_module(root["kind"].choice(KINDS)).model(root)
    return model


def _is_text(path: Path) -> bool:
    """A printed model starts with a setting, a comment or a name; JSON starts with a brace."""
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        start = file.read(4096).lstrip()
    return start.startswith("@") or not (start.startswith("{") or path.suffix == ".json")
