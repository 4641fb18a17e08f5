import os
import shutil
import subprocess
import sys

import numpy as np

from keel_fkbel.formats.results import read_results


def test_it_takes_the_ten_folds_alone_and_prints_their_mean(root, tmp_path):
    folds = shutil.copytree(root / "data/iris", tmp_path / "my data/iris")
    for path in folds.glob("iris-10-[1-5]t*"):
        shutil.copy(path, folds / path.name.replace("-10-", "-5-"))
    command = tmp_path / "keel-fkbel"
    command.write_text(
        f'#!/bin/sh\nPYTHONPATH="{root}" exec "{sys.executable}" '
        '-c "from keel_fkbel.cli.main import main; main()" "$@"\n'
    )
    command.chmod(0o755)
    printed = subprocess.check_output(
        [root / "scripts/run_folds.sh", "my data/iris", "my results"],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
        text=True,
    )
    results = [read_results(path) for path in (tmp_path / "my results").rglob("*.tst")]
    mean = np.mean([np.mean(each.classes == each.predictions) for each in results])
    assert len(results) == 10 and "iris (10" in printed and f"{100 * mean:.2f}" in printed
