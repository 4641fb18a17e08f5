"""A progress line for long work, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_QUIET_SECONDS = 0.5  # short work shows nothing
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24


@contextmanager
def terminal_progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with (done, total). The line is erased at the end."""
    start, width = monotonic(), 0
    due = start + _QUIET_SECONDS if sys.stderr and sys.stderr.isatty() else float("inf")

    def show(done: int, total: int) -> None:
        nonlocal due, width
        if (now := monotonic()) < due:
            return
        bar = "#" * (_BAR_WIDTH * done // max(total, done, 1))
        line = f"{label} [{bar:<{_BAR_WIDTH}}] {done}/{total}, {now - start:.0f} s"
        due, width = now + _REDRAW_SECONDS, max(width, len(line))
        print(line.ljust(width), end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(" " * width, end="\r", file=sys.stderr, flush=True)
