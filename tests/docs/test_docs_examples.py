"""Runs the python and sh blocks of every page, in order, in a folder with a copy of data/."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
RUN, SHOWN = {"python", "sh"}, {"text", "console", "json", "xml"}


def blocks(page):
    """(line, language, code)"""
    text = page.read_text("utf-8")
    return [
        (
            text.count("\n", 0, match.start(3)) + 1,
            match[2],
            re.sub(f"(?m)^{match[1]}", "", match[3]),
        )
        for match in FENCE.finditer(text)
    ]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A working folder, and a PATH on which `python` and `keel-fkbel` are this checkout's."""
    folder, programs = tmp_path / "work", tmp_path / "bin"
    for name in ("data", "keel_config_templates"):
        shutil.copytree(ROOT / name, folder / name)
    programs.mkdir()
    main = "-c 'from keel_fkbel.cli.main import main; main()'"
    for name, arguments in (("python", ""), ("keel-fkbel", main)):
        (programs / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" {arguments} "$@"\n')
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, scratch):
    names = {"__name__": "example"}
    for line, language, code in blocks(page):
        place = f"{page.name}, line {line}"
        assert language in RUN | SHOWN, f"{place}: mark the block as one of {RUN | SHOWN}"
        if language == "python":
            exec(compile("\n" * (line - 1) + code, page, "exec"), names)
        elif language == "sh":
            shell = ["bash", "-eu", "-c", code]
            result = subprocess.run(shell, capture_output=True, text=True, stdin=subprocess.DEVNULL)
            assert result.returncode == 0, f"{place}: {result.stderr}"
            assert "Traceback" not in result.stderr, f"{place}: {result.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
