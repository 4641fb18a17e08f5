"""`keel-fkbel install`"""

from pathlib import Path

import click

from keel_fkbel.cli.options import FILE
lazy from keel_fkbel.keel.installation import keel_home, register, warm_up


@click.command()
@click.argument("keel_dir", type=FILE)
def install(keel_dir: Path) -> None:
    """Add the methods to the menus of the KEEL in KEEL_DIR."""
    home = keel_home(keel_dir)
    names = register(home)
    warm_up()
    click.echo(f"Installed in {home}: {', '.join(names)}. Restart KEEL to see them.")
