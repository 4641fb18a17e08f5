import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from keel_fkbel.keel.launcher import LAUNCHER, launcher_bytes

posix_only = pytest.mark.skipif(os.name != "posix", reason="the stand-in Python is a shell script")
JAR = ("-jar", "../exe/keel-fkbel.jar")


@pytest.fixture
def scripts(tmp_path):
    for name in ("exe", "scripts"):
        (tmp_path / "my study" / name).mkdir(parents=True)
    return tmp_path / "my study" / "scripts"


def place(scripts, jar):
    (scripts.parent / "exe" / LAUNCHER.name).write_bytes(jar)


def stand_in(path):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'#!/bin/sh\necho "{path.parent.name}|$1|$2|$3"\necho oops >&2\nexit 7\n')
    path.chmod(0o755)
    return str(path)


def test_the_shipped_jar_is_java_8_and_built_from_todays_source():
    with ZipFile(LAUNCHER) as jar:
        assert jar.read("Launcher.java").decode() == LAUNCHER.with_name("Launcher.java").read_text()
        assert int.from_bytes(jar.read("Launcher.class")[6:8]) == 52


def test_the_script_rebuilds_the_shipped_jar(root, java, environment, tmp_path):
    def outline(jar):
        command = ["javap", "-p", "-constants", "-cp", jar, "Launcher"]
        lines = subprocess.check_output(command, text=True).splitlines()
        return sorted(line for line in lines if "lambda$" not in line), ZipFile(jar).namelist()

    script = root / "scripts" / "build_launcher.py"
    subprocess.run([sys.executable, script, tmp_path / "new.jar"], env=environment, check=True)
    assert outline(tmp_path / "new.jar") == outline(LAUNCHER)


def test_alone_in_exe_it_runs_a_config_from_scripts(java, scripts, keel_fkbel, small_sets):
    keel_fkbel("experiment", small_sets / "iris", "--out", scripts.parent)
    assert os.listdir(scripts.parent / "exe") == [LAUNCHER.name]
    done = java(*JAR, "./FKBEL-C/iris/config0s0.txt", cwd=scripts)
    assert done.returncode == 0, done.stderr
    assert "test accuracy" in done.stdout
    rows = (scripts.parent / "results/FKBEL-C.iris/result0s0.tst").read_text().split("@data\n")[1]
    assert len(rows.splitlines()) == 50


def test_it_passes_on_pythons_error(java, scripts):
    place(scripts, launcher_bytes())
    done = java(*JAR, "absent.txt", cwd=scripts)
    assert done.returncode == 1
    assert done.stderr.startswith("error: absent.txt")


@posix_only
def test_the_variable_comes_before_the_record_and_that_before_the_path(java, scripts, tmp_path):
    named, recorded = (stand_in(tmp_path / name / "python") for name in ("named it", "recorded it"))
    stand_in(tmp_path / "on path" / "python3")

    def started(**variables):
        done = java(*JAR, "a b.txt", cwd=scripts, PATH=str(tmp_path / "on path"), **variables)
        assert (done.returncode, done.stderr) == (7, "oops\n")
        return done.stdout

    place(scripts, launcher_bytes(recorded))
    assert started(KEEL_FKBEL_PYTHON=named) == "named it|-m|keel_fkbel|a b.txt\n"
    assert started().startswith("recorded it|")
    os.remove(recorded)
    assert started().startswith("on path|")
    place(scripts, LAUNCHER.read_bytes())
    assert started().startswith("on path|")


def test_a_named_python_that_is_absent_is_an_error(java, scripts):
    place(scripts, launcher_bytes())
    done = java(*JAR, "config.txt", cwd=scripts, KEEL_FKBEL_PYTHON="no-such-python")
    assert done.returncode == 127
    assert done.stderr.startswith("error: cannot start no-such-python;")
