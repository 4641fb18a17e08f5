import re
from pathlib import Path

import click

lazy from keel_fkbel.keel.job import job_config
lazy from keel_fkbel.learners.registry import method_named
lazy from keel_fkbel.parameters import plain


@click.command()
@click.argument("train", type=click.Path(exists=True, dir_okay=False))
@click.argument("test", type=click.Path(exists=True, dir_okay=False))
@click.option("--method", default="fkbel", show_default=True, help="A method, or its KEEL name.")
@click.option(
    "--results",
    metavar="STEM",
    help="How the paths of the four outputs start. By default, results/ and TRAIN's name.",
)
def config(train: str, test: str, method: str, results: str | None) -> None:
    """Print a KEEL config, with every parameter, that learns on TRAIN and tests on TEST."""
    chosen = method_named(method)
    entries = [entry for entry in chosen.keel_entries if plain(entry.name) == plain(method)]
    stem = results or "results/" + re.sub(r"(?<=\d)tra$", "", Path(train).stem)
    text = job_config(chosen, [train, train, test], stem, entries[0].defaults if entries else None)
    click.echo(text.encode(), nl=False)
