"""The command group. Each command is the function of its own name in its own module."""

from importlib import import_module

import click

from keel_fkbel import __version__
from keel_fkbel.errors import run_guarded

COMMANDS = (
    "fit",
    "predict",
    "show",
    "explain",
    "report",
    "export",
    "convert",
    "retrieve",
    "retain",
    "config",
    "install",
    "uninstall",
    "partition",
    "experiment",
    "run",
    "compare",
)


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"keel_fkbel.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def commands() -> None:
    """Learn readable fuzzy rules, use them, and run KEEL experiments."""


def main() -> None:
    run_guarded(lambda: commands(prog_name="keel-fkbel"))
