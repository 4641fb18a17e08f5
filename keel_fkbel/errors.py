"""The one error that users' input raises."""

import atexit
import gc
import sys
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper
from os import PathLike
from types import ModuleType


class InputError(ValueError):
    """Bad input, told in one line: file, line and cause."""

    def __init__(
        self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause, path, line)
        self.cause, self.path, self.line = cause, path, line

    def __str__(self) -> str:
        place = [str(self.path)] if self.path is not None else []
        if self.line is not None:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


def suggestion(name: str, known: Iterable[str]) -> str:
    """A closing "; did you mean ...?" for a misspelt name, or nothing."""
    spellings = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), spellings, n=1, cutoff=0.4)
    return f"; did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional library, or say which extra brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        advice = f'run pip install ".[{extra}]" in the keel_fkbel folder'
        raise MissingExtraError(f"this needs {error.name}: {advice}") from None


class MissingExtraError(ImportError):
    pass


def run_guarded(program: Callable[[], object]) -> None:
    """Run a command-line program so that a failure that is not our bug takes one line."""
    if isinstance(sys.stdout, TextIOWrapper):  # its encoding may lack a letter of a user's name
        sys.stdout.reconfigure(errors="backslashreplace")
    # Loading numba makes many objects and next to no garbage. Searching them for some, on
    # the way and again at exit, would take a third of a short command's time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    try:
        program()
    except (InputError, MissingExtraError) as error:
        sys.exit("error: " + " ".join(str(error).splitlines()))
    except OSError as error:
        sys.exit(f"error: {InputError(error.strerror or str(error), error.filename)}")
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.exit(130)
