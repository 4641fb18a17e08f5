"""Each feature through Python, the command line and a config, beside a peer that does the job.

Commands and configs are timed as whole processes, and so are their peers.
"""

import contextlib
import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd
from benchmarks.prediction import COLUMNS, noisy_table, seconds
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.tree import DecisionTreeClassifier, export_text

from keel_fkbel import FKBELClassifier, load_model, read_dataset

SMALL, LARGE, EXPLAINED = 500, 200_000, 500
BOOSTER = "pandas and HistGradientBoosting"
MAIN = "from keel_fkbel.cli.main import main; main()"
PEER_LOAD = "import pandas, pickle; X = pandas.read_csv('table.csv'); y = X.pop('class')\n"
PEER_FIT = PEER_LOAD + (
    "from sklearn.ensemble import HistGradientBoostingClassifier as Booster\n"
    "model = Booster(random_state=0).fit(X, y); pickle.dump(model, open('peer.pickle', 'wb'))\n"
)
PEER_WRITE = "pandas.Series(model.predict(X)).to_csv('peer.csv', index=False)\n"
PEER_PREDICT = PEER_LOAD + "model = pickle.load(open('peer.pickle', 'rb'))\n" + PEER_WRITE
PEER_HELP = "import click; click.command()(lambda: None)(['--help'])"


class Race(NamedTuple):
    feature: str
    ours: Callable[[], object]
    peer_name: str = "none"
    peer: Callable[[], object] | None = None


def process(*arguments: str) -> Callable[[], object]:
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    return lambda: subprocess.run(
        [sys.executable, *arguments], env=environment, check=True, capture_output=True
    )


def command(line: str) -> Callable[[], object]:
    return process("-c", MAIN, *line.split())


def python_races(X: pd.DataFrame, y: pd.Series) -> Iterator[Race]:
    ours, booster = FKBELClassifier(), HistGradientBoostingClassifier(random_state=0)
    name = "HistGradientBoosting"
    yield Race(
        "load", lambda: read_dataset("table.csv"), "pandas", lambda: pd.read_csv("table.csv")
    )
    yield Race("fit", lambda: ours.fit(X, y), name, lambda: booster.fit(X, y))
    yield Race("predict", lambda: ours.predict(X), name, lambda: booster.predict(X))
    ours.save("model.json")
    pickled = pickle.dumps(booster)
    yield Race(
        "open a model", lambda: load_model("model.json"), "pickle", lambda: pickle.loads(pickled)
    )
    explain = Race(f"explain {EXPLAINED} rows", lambda: list(ours.explain(X[:EXPLAINED])))
    if len(X) == SMALL and find_spec("ex_fuzzy"):
        peer = ex_fuzzy_explainer(X, y)
        explain = explain._replace(peer_name="ex-fuzzy (the winning rule only)", peer=peer)
    yield explain
    yield Race("report", lambda: ours.report(X, y, out="report.html"))
    tree = DecisionTreeClassifier(max_leaf_nodes=len(ours.model_.rules) + 1).fit(
        X[:SMALL], y[:SMALL]
    )
    yield Race("export", lambda: ours.export("python"), "export_text", lambda: export_text(tree))


def ex_fuzzy_explainer(X: pd.DataFrame, y: pd.Series) -> Callable[[], object]:
    from ex_fuzzy.classifiers import FuzzyRulesClassifier

    peer = FuzzyRulesClassifier()
    with contextlib.redirect_stdout(io.StringIO()):
        peer.fit(X.to_numpy(), y.to_numpy())
    return lambda: peer.internal_classifier().explainable_predict(X.to_numpy()[:EXPLAINED])


def command_races() -> Iterator[Race]:
    convert = process("-c", PEER_LOAD + "X.to_csv('peer.csv')")
    yield Race("load and convert", command("convert table.csv table.dat"), "pandas", convert)
    yield Race("fit", command("fit table.csv --model model.json"), BOOSTER, process("-c", PEER_FIT))
    predict = command("predict model.json table.csv --out predictions.csv")
    yield Race("predict", predict, BOOSTER, process("-c", PEER_PREDICT))
    yield Race("explain a row", command("explain model.json table.csv --row 7"))
    yield Race("report", command("report model.json table.csv --out report.html"))
    yield Race("export", command("export model.json --format python"))
    yield Race("--help", command("--help"), "a bare click command", process("-c", PEER_HELP))


def config_races() -> Iterator[Race]:
    Path("config.txt").write_text(
        'algorithm = FKBEL\ninputData = "table.dat" "table.dat" "table.dat"\n'
        'outputData = "out.tra" "out.tst" "e0.txt" "e1.txt"\n'
    )
    peer = process("-c", PEER_FIT + 2 * (PEER_LOAD + PEER_WRITE))
    yield Race("load, fit, predict", process("-m", "keel_fkbel", "config.txt"), BOOSTER, peer)


def run(suite: Path) -> None:
    print(f"| rows x {COLUMNS} | interface | feature | seconds | peer | its seconds | ratio |")
    print("|---:|---|---|---:|---|---:|---:|")
    for rows, repeat in ((SMALL, 3), (LARGE, 1)):
        X, codes = noisy_table(rows)
        y = pd.Series(codes, name="class").map({0: "no", 1: "yes"})
        with TemporaryDirectory() as folder, contextlib.chdir(folder):
            X.join(y).to_csv("table.csv", index=False)
            faces = {"Python": python_races(X, y), "CLI": command_races(), "config": config_races()}
            for interface, races in faces.items():
                for race in races:
                    ours = seconds(race.ours, repeat=repeat)
                    peer = race.peer and seconds(race.peer, repeat=repeat)
                    beside = f"{peer:.3g} | {ours / peer:.2f}" if peer else "- | -"
                    print(
                        f"| {rows:,} | {interface} | {race.feature} | {ours:.3g} "
                        f"| {race.peer_name} | {beside} |",
                        flush=True,
                    )
