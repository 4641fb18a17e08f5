"""`keel-fkbel show`"""

from pathlib import Path

import click

from keel_fkbel.cli.options import FILE
from keel_fkbel.formats.knowledge_text import knowledge_text
from keel_fkbel.formats.model_json import load_model


@click.command()
@click.argument("model_path", metavar="MODEL", type=FILE)
def show(model_path: Path) -> None:
    """Print a model's labels and rules."""
    click.echo(knowledge_text(load_model(model_path).knowledge_base).encode(), nl=False)
