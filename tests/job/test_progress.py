import sys
from itertools import count

import pytest

from keel_fkbel import progress


@pytest.mark.parametrize(
    ("terminal", "seconds_a_step", "shown"),
    [(True, 1, True), (True, 0.01, False), (False, 1, False)],
)
def test_only_long_work_on_a_terminal_shows(terminal, seconds_a_step, shown, monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(progress, "monotonic", count(0, seconds_a_step).__next__)
    with progress.terminal_progress("learning") as show:
        show(1, 4)
    line = "learning [######                  ] 1/4, 1 s"
    assert capsys.readouterr() == ("", f"{line}\r{' ' * len(line)}\r" * shown)
