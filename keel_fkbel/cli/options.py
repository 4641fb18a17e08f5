"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(path_type=Path, readable=False)
"""Unchecked here: the readers report a missing file in one line."""
ROW = click.IntRange(min=1)

encoding_option = click.option(
    "--encoding", default="utf-8", show_default=True, metavar="NAME", help="Of the data file."
)


def column_options[Command: Callable[..., Any]](command: Command) -> Command:
    """The fields of `ColumnChoices`."""
    for option in (
        encoding_option,
        click.option(
            "--nominal",
            multiple=True,
            metavar="NAME",
            help="Take a column's cells as categories, whatever they look like. Repeatable.",
        ),
        click.option(
            "--ignore", multiple=True, metavar="NAME", help="Leave a column out. Repeatable."
        ),
        click.option(
            "--target",
            metavar="NAME",
            help="The class column. By default the file's @outputs, or else its last column.",
        ),
    ):
        command = option(command)
    return command
