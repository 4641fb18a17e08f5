"""`keel-fkbel show`"""

from pathlib import Path

import click

from keel_fkbel.cli.options import FILE
from keel_fkbel.formats.knowledge_text import case_base_text, knowledge_text
from keel_fkbel.formats.model_json import load_model
from keel_fkbel.fuzzy.case_base import CaseBase


@click.command()
@click.argument("model_path", metavar="MODEL", type=FILE)
def show(model_path: Path) -> None:
    """Print a model's labels and rules."""
    model = load_model(model_path)
    cases = case_base_text(model) if isinstance(model, CaseBase) else ""
    click.echo((knowledge_text(model.knowledge_base) + cases).encode(), nl=False)
