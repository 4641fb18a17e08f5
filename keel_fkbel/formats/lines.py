"""Reading the small text files: configs, results and knowledge bases."""

from os import PathLike
from pathlib import Path

from keel_fkbel.errors import InputError

_NOT_TEXT = "this is not UTF-8 text; save the file as UTF-8"


def read_lines(path: str | PathLike[str]) -> list[str]:
    try:
        text = Path(path).read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(_NOT_TEXT, path, line) from None
    if "\0" in text:
        raise InputError(_NOT_TEXT, path, text.count("\n", 0, text.index("\0")) + 1)
    return text.split("\n")
