"""The baselines beside KEEL's own, on the same config files.

Needs Java, and KEEL's classes in KEEL_CLASSPATH. KEEL's runs take about 15 CPU minutes; if
KEEL_RUNS names a folder, they are kept there and not repeated.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np

from keel_fkbel.analysis.scores import rule_base_size
from keel_fkbel.formats.config import config_text
from keel_fkbel.formats.results import read_results
from keel_fkbel.keel.job import run_job
from keel_fkbel.learners.baselines.methods import CHI, GP_COACH, ISHIBUCHI
from keel_fkbel.learners.method import Method

SMALL_SETS = ("iris", "wine", "new-thyroid", "haberman", "bupa")
SEEDS = (12345678, 1, 2, 3, 4)
"""KEEL runs the first. Ours is cheap enough to average over all."""
OUTPUTS = ("result.tra", "result.tst", "labels.txt", "rules.txt")
KEEL_PACKAGE = "keel.Algorithms.Fuzzy_Rule_Learning"


class Match(NamedTuple):
    method: Method
    main_class: str
    generations: int
    """0 if the method has none."""
    sets: Sequence[str]
    folds: int = 10


# KEEL is too slow for ten folds at the default generations: 1000 and 20000.
MATCHES = (
    Match(CHI, "AdHoc.Chi_RW.Main", 0, ("iris", "wine", "pima")),
    Match(ISHIBUCHI, "Genetic.Fuzzy_Ish_Hybrid.Main", 250, SMALL_SETS),
    Match(GP_COACH, "Genetic.GP_COACH.Main", 10000, SMALL_SETS),
    Match(GP_COACH, "Genetic.GP_COACH.Main", 20000, SMALL_SETS, folds=1),
)


class Outcome(NamedTuple):
    accuracy: float
    rules: float
    seconds: float
    answers: list[int]


def run(suite: Path) -> None:
    if "KEEL_CLASSPATH" not in os.environ:
        print("Not measured: KEEL_CLASSPATH is not set.")
        return
    print(
        "| method | set | accuracy | KEEL | same answers | rules | KEEL "
        "| CPU s, job | CPU s, process | KEEL |"
    )
    print("|---" * 10 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(os.environ.get("KEEL_RUNS", scratch))
        for match in MATCHES:
            label = match.method.name + f", {match.generations} generations" * match.method.seeded
            label += ", one fold" * (match.folds == 1)
            lines = []
            for name in match.sets:
                line, same = _compare(match, suite.resolve() / name, kept, Path(scratch, "ours"))
                lines.append(line)
                _print_row(label, name, line, same)
            _print_row(label, "**mean**", np.mean(lines, axis=0).tolist(), "")
    print(
        "\nMeans over ten folds, unless marked. A row that no rule covers counts as an error. "
        f"KEEL runs one seed; ours is the mean of {len(SEEDS)}. A job reads, learns and writes in "
        "a running Python, as in `keel-fkbel run`; a process also starts Python, as KEEL's time "
        "includes starting Java."
    )


def _print_row(label: str, name: str, line: list[float], same: str) -> None:
    cells = "{:.1f} | {:.1f} | {same} | {:.1f} | {:.1f} | {:.3f} | {:.2f} | {:.2f}"
    print(f"| {label} | {name} | {cells.format(*line, same=same)} |", flush=True)


def _compare(match: Match, folder: Path, kept: Path, scratch: Path) -> tuple[list[float], str]:
    """One set's figures, and how many answers agree if the method has no seed."""
    stems = [folder / f"{folder.name}-10-{fold}" for fold in range(1, match.folds + 1)]
    kept /= f"{match.method.name}-{match.generations}"
    keels = [_run_keel(match, stem, kept / stem.name) for stem in stems]
    seeds = SEEDS if match.method.seeded else SEEDS[:1]
    _run_ours(match, stems[0], seeds[0], scratch)  # compiles
    ours = [_run_ours(match, stem, seed, scratch) for seed in seeds for stem in stems]
    process = np.mean([_time_our_process(match, stem, scratch) for stem in stems])
    own, keel = (np.mean([each[:3] for each in runs], axis=0) for runs in (ours, keels))
    same = "-"
    if not match.method.seeded:
        answers = [np.concatenate([each.answers for each in runs]) for runs in (ours, keels)]
        same = f"{np.sum(answers[0] == answers[1])} of {len(answers[0])}"
    return [own[0], keel[0], own[1], keel[1], own[2], process, keel[2]], same


def _run_ours(match: Match, stem: Path, seed: int, folder: Path) -> Outcome:
    _write_config(match, stem, seed, folder)
    started = process_time()
    run_job(folder / "config.txt", folder)
    return _outcome(folder, process_time() - started)


def _time_our_process(match: Match, stem: Path, folder: Path) -> float:
    _write_config(match, stem, SEEDS[0], folder)
    return _cpu_seconds([sys.executable, "-m", "keel_fkbel", "config.txt"], folder)


def _run_keel(match: Match, stem: Path, folder: Path) -> Outcome:
    record = folder / "seconds"
    if not record.exists():
        _write_config(match, stem, SEEDS[0], folder)
        java = ["java", "-XX:+UseSerialGC", "-cp", os.environ["KEEL_CLASSPATH"]]
        command = [*java, f"{KEEL_PACKAGE}.{match.main_class}", "config.txt"]
        record.write_text(str(_cpu_seconds(command, folder)))
    return _outcome(folder, float(record.read_text()))


def _write_config(match: Match, stem: Path, seed: int, folder: Path) -> None:
    method = match.method
    settings = method.settings({"generations": match.generations} if match.generations else {})
    values = {"seed": seed} if method.seeded else {}
    values |= {parameter.name: settings[parameter.key] for parameter in method.parameters}
    inputs = [f"{stem}{ending}.dat" for ending in ("tra", "tra", "tst")]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.txt").write_text(config_text(method.algorithm, inputs, OUTPUTS, values))


def _cpu_seconds(command: list[str], folder: Path) -> float:
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    before = os.times()
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def _outcome(folder: Path, seconds: float) -> Outcome:
    results = read_results(folder / "result.tst")
    rules, _ = rule_base_size([folder / "rules.txt"])
    accuracy = 100 * float(np.mean(results.classes == results.predictions))
    return Outcome(accuracy, rules, seconds, results.predictions.tolist())
