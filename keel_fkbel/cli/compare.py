"""`keel-fkbel compare`"""

from pathlib import Path

import click

from keel_fkbel.cli.options import FILE
lazy from keel_fkbel.analysis.comparison import load_study
lazy from keel_fkbel.analysis.study_tables import study_tables
lazy from keel_fkbel.analysis.table_text import LAYOUTS

_TESTED = {"accuracy": "test", "auc": "auc", "g-mean": "g-mean"}


@click.command()
@click.argument("folder", metavar="DIR", type=FILE)
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "csv", "latex", "markdown"], case_sensitive=False),
    default="text",
    show_default=True,
)
@click.option(
    "--measure",
    type=click.Choice(list(_TESTED), case_sensitive=False),
    default="accuracy",
    show_default=True,
    help="What the statistical tests compare, on the test files.",
)
@click.option("--control", metavar="METHOD", help="Test the others against this one, not FKBEL.")
def compare(folder: Path, layout: str, measure: str, control: str | None) -> None:
    """Print an experiment's tables and statistical tests."""
    study = load_study(folder, control)
    click.echo(LAYOUTS[layout](study_tables(study, _TESTED[measure])).encode(), nl=False)
    for gap in study.gaps:
        click.echo(f"warning: {gap}", err=True)
