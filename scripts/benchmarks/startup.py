"""What one KEEL job costs as a whole process, beside importing numba."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from keel_fkbel.formats.data import read_dataset
from keel_fkbel.keel.job import job_config
from keel_fkbel.keel.partitions import find_partitions
from keel_fkbel.learners.registry import method_named

REPEATS = 5


def run(suite: Path) -> None:
    method = method_named("fkbel")
    training, test = next(iter(find_partitions([suite / "pima"])[0].pairs()))
    dataset = read_dataset(training)
    fit = _best_seconds(lambda: method.fit(dataset))
    with TemporaryDirectory() as folder:
        config = Path(folder, "config.txt")
        config.write_text(job_config(method, [training, test], f"{folder}/result"), "utf-8")
        environment = os.environ | {"NUMBA_CACHE_DIR": f"{folder}/cache"}

        def python(*arguments: str | Path) -> None:
            command = [sys.executable, *arguments]
            subprocess.run(command, env=environment, check=True, capture_output=True)

        first = _best_seconds(lambda: python("-m", "keel_fkbel", config), repeats=1)
        job = _best_seconds(lambda: python("-m", "keel_fkbel", config))
        numba = _best_seconds(lambda: python("-c", "import numba"))
    print("| one fold of pima | seconds | / `import numba` |\n|---|--:|--:|")
    for name, seconds in (
        ('`python -c "import numba"`', numba),
        ("`python -m keel_fkbel config.txt`", job),
        ("the same, less the fit", job - fit),
        ("the first run, which compiles", first),
    ):
        print(f"| {name} | {seconds:.2f} | {seconds / numba:.1f} |")


def _best_seconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)
