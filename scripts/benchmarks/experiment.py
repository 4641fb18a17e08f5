"""What a whole study costs beyond its fits and, with KEEL_CLASSPATH set, beside KEEL's learners."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from keel_fkbel.formats.config import config_text
from keel_fkbel.formats.data import read_dataset
from keel_fkbel.keel.installation import warm_up
from keel_fkbel.keel.partitions import Partition, find_partitions
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.registry import method_named

COMMAND = (sys.executable, "-c", "from keel_fkbel.cli.main import main; main()")
JAVA_SECONDS = 120
# Each one's package, and its defaults in order: KEEL's learners ignore the names.
JAVA_PEERS = {
    "FARC-HD": (
        "Associative_Classification.ClassifierFuzzyFARCHD",
        (5, 0.05, 0.8, 3, 2, 15000, 50, 0.15, 30, 1),
    ),
    "FURIA": ("Fuzzy_Rule_Learning.Hybrid.FURIA", (2, 3)),
}


def run(suite: Path) -> None:
    warm_up()
    partitions = find_partitions([suite])
    with TemporaryDirectory() as folder:
        _print_overhead(suite, partitions, Path(folder))
        if classpath := os.environ.get("KEEL_CLASSPATH"):
            _print_java_peers(partitions, classpath, Path(folder))


def _print_overhead(suite: Path, partitions: list[Partition], folder: Path) -> None:
    trainings = [training for partition in partitions for training, _ in partition.pairs()]
    fits = sum(map(_fit_seconds, trainings))
    print(f"| {len(trainings)} folds | experiment | run | compare | seconds | / fits | speed-up |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    print(f"| the fits alone, one thread | | | | {fits:.2f} | 1.00 | |")
    totals, results = [], []
    for jobs in (1, 2):
        tree = folder / f"j{jobs}"
        steps = [
            _seconds("experiment", suite, "--out", tree),
            _seconds("run", tree, "-j", jobs),
            _seconds("compare", tree),
        ]
        totals.append(sum(steps))
        results.append({p.relative_to(tree): p.read_bytes() for p in tree.glob("results/*/*")})
        figures = (*steps, totals[-1], totals[-1] / fits, totals[0] / totals[-1])
        print(f"| `-j {jobs}` | {' | '.join(f'{figure:.2f}' for figure in figures)} |")
    print(f"\nThe two runs' results are {'the same' if results[0] == results[1] else 'DIFFERENT'}.")


def _print_java_peers(partitions: list[Partition], classpath: str, folder: Path) -> None:
    firsts = [part._replace(folder=folder / "firsts", scheme="1", folds=1) for part in partitions]
    (folder / "firsts").mkdir()
    for partition, first in zip(partitions, firsts, strict=True):
        for source, copy in zip(partition.pairs()[0], first.pairs()[0], strict=True):
            shutil.copyfile(source, copy)
    _seconds("experiment", folder / "firsts", "--out", folder / "ours")
    ours = _seconds("run", folder / "ours", "-j", 1)
    print(f"\n| one fold of {len(firsts)} sets | seconds | FKBEL / it | timed out |")
    print("|---|--:|--:|---|")
    print(f"| FKBEL, `run -j 1` | {ours:.2f} | | |")
    for name in JAVA_PEERS:
        times = {first.dataset: _java_seconds(name, first, classpath, folder) for first in firsts}
        stopped = [dataset for dataset, seconds in times.items() if seconds is None]
        total = sum(seconds or JAVA_SECONDS for seconds in times.values())
        more, less = ("> ", "< ") if stopped else ("", "")
        print(
            f"| {name}, a process a fold | {more}{total:.2f} | {less}{ours / total:.3f} "
            f"| {', '.join(stopped)} |"
        )
    print(f"\nA process that timed out was stopped at {JAVA_SECONDS} s, and counts as that.")


def _fit_seconds(training: Path) -> float:
    dataset, method = read_dataset(training), method_named("fkbel")
    start = perf_counter()
    method.fit(dataset, context=FitContext(thread_limit=1))
    return perf_counter() - start


def _seconds(*arguments: object) -> float:
    start = perf_counter()
    subprocess.run([*COMMAND, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def _java_seconds(name: str, partition: Partition, classpath: str, folder: Path) -> float | None:
    """None if it ran out of time."""
    package, defaults = JAVA_PEERS[name]
    training, test = partition.pairs()[0]
    outputs = [folder / f"{name}.{partition.dataset}.{end}" for end in ("tra", "tst", "e0", "e1")]
    values = {"seed": 1} | {f"value {place}": value for place, value in enumerate(defaults)}
    config = folder / "config.txt"
    config.write_text(config_text(name, [training, training, test], outputs, values))
    command = ["java", "-cp", classpath, f"keel.Algorithms.{package}.Main", str(config)]
    start = perf_counter()
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=JAVA_SECONDS)
    except subprocess.TimeoutExpired:
        return None
    if not outputs[1].exists():
        raise RuntimeError(f"{name} wrote no results for {partition.dataset}")
    return perf_counter() - start


if __name__ == "__main__":
    run(Path(sys.argv[1]))
