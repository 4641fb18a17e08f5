"""What a whole study costs beyond its fits and, with KEEL_CLASSPATH set, beside KEEL's learners."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.folds import Learner
from benchmarks.peers import JAVA_SECONDS, java_peers

from keel_fkbel.formats.data import read_dataset
from keel_fkbel.keel.partitions import Partition, find_partitions
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.registry import method_named

COMMAND = (sys.executable, "-c", "from keel_fkbel.cli.main import main; main()")


def run(suite: Path) -> None:
    partitions = find_partitions([suite])
    with TemporaryDirectory() as folder:
        _print_overhead(suite, partitions, Path(folder))
        if java_peers():
            _print_java_peers(partitions, Path(folder))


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


def _print_java_peers(partitions: list[Partition], folder: Path) -> None:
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
    for name, peer in java_peers().items():
        times = {first.dataset: _java_seconds(peer, first) for first in firsts}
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


def _java_seconds(peer: Learner, partition: Partition) -> float | None:
    try:
        return float(peer(partition.pairs()[0], 1).seconds)
    except TimeoutError:
        return None
