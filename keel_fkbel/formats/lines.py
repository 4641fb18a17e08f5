"""Reading the small text files: configs, results and knowledge bases."""

from os import PathLike
from pathlib import Path

from keel_fkbel.errors import InputError


def read_lines(path: str | PathLike[str]) -> list[str]:
    try:
        return Path(path).read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError("this is not UTF-8 text; save the file as UTF-8", path, line) from None
