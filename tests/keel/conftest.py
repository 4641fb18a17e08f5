import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from keel_fkbel.cli.main import commands


@pytest.fixture(scope="session")
def keel_fkbel():
    """Runs a command in this process. Bad input raises, as it is before `main` words it."""

    def invoke(*arguments):
        return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def command_line():
    return [sys.executable, "-c", "from keel_fkbel.cli.main import main; main()"]


@pytest.fixture(scope="session")
def environment(root):
    """For child processes, which must find this checkout from any folder."""
    variables = {**os.environ, "PYTHONPATH": str(root)}
    variables.pop("KEEL_FKBEL_PYTHON", None)
    return variables


@pytest.fixture(scope="session")
def java(environment):
    if not shutil.which("javac"):
        pytest.skip("needs a JDK")

    def run(*arguments, cwd, **variables):
        return subprocess.run(
            [shutil.which("java"), *map(str, arguments)],
            cwd=cwd,
            env=environment | variables,
            capture_output=True,
            text=True,
            timeout=600,
        )

    return run


@pytest.fixture(scope="session")
def files_of():
    """Every file under a folder, hidden ones too, with its bytes."""

    def read(folder):
        paths = filter(lambda path: path.is_file(), folder.rglob("*"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    return read


@pytest.fixture(scope="session")
def small_sets(root, keel_fkbel, tmp_path_factory):
    """A folder with iris and wine in three folds."""
    folder = tmp_path_factory.mktemp("small sets")
    for name in ("iris", "wine"):
        data = root / "data" / name / f"{name}.dat"
        keel_fkbel("partition", data, "--folds", 3, "--out", folder / name)
    return folder
