"""`keel-fkbel uninstall`"""

from pathlib import Path

import click

from keel_fkbel.cli.options import FILE
lazy from keel_fkbel.keel.installation import keel_home, unregister


@click.command()
@click.argument("keel_dir", type=FILE)
def uninstall(keel_dir: Path) -> None:
    """Take the methods out of the KEEL in KEEL_DIR."""
    home = keel_home(keel_dir)
    click.echo(f"Removed from {home}: {', '.join(unregister(home)) or 'nothing'}.")
