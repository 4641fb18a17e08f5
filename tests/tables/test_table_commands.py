import io
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from keel_fkbel.cli.main import main
from keel_fkbel.errors import InputError
from keel_fkbel.learners.registry import METHODS
from keel_fkbel.learners.validation import stratified_folds


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs a command line in a scratch folder. Returns (output, errors), or the refusal."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["keel-fkbel", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or capsys.readouterr()

    return run


@pytest.fixture
def frame(tmp_path):
    chance = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "id": range(500, 620),
            "leaf size": chance.normal(5, 2, 120).round(2),
            "spots": chance.integers(9, size=120),
            "colour": chance.choice(["red", "dark blue", "grey", None], 120),
        }
    )
    big = frame["leaf size"] > 5
    frame["kind"] = np.where(big, np.where(frame.colour == "red", "=1+1", "+"), "-1")
    frame.to_csv(tmp_path / "t.csv", index=False)
    return frame


def test_fit_show_and_predict(cli, frame):
    fitted = cli("fit t.csv --model out/m.json --cv 3").out
    assert "target 'kind' with 3 classes; left out: 'id'" in fitted.splitlines()[0]
    assert float(fitted.split("Cross-validated accuracy: ")[1].split("%")[0]) > 80
    rules = [line for line in fitted.splitlines() if " THEN " in line]
    assert rules and set(rules) <= set(cli("show out/m.json").out.splitlines())
    out, err = cli("predict out/m.json t.csv --probabilities")
    table = pd.read_csv(io.StringIO(out), dtype={"prediction": str})
    assert set(table.prediction) == {"'=1+1", "+", "-1"}
    predicted = table.prediction.str.lstrip("'")
    assert (table.iloc[:, 1:].idxmax(axis=1) == "probability_" + predicted).all()
    assert err.endswith(f"accuracy: {(predicted == frame.kind).mean():.2%} on 120 rows\n")
    frame.iloc[:, 3:0:-1].to_csv("new.csv", sep=";", decimal=",")
    assert cli("predict out/m.json new.csv --out p.csv") == ("", "")
    assert pd.read_csv("p.csv", dtype=str).prediction.tolist() == table.prediction.tolist()


def test_every_format_gives_the_same_predictions(cli, frame):
    cli("convert t.csv t.dat"), cli("convert t.dat t.arff"), cli("convert t.arff back.csv")
    pd.testing.assert_frame_equal(
        pd.read_csv("back.csv").replace("'=1+1", "=1+1"), pd.read_csv("t.csv")
    )
    files, outputs = ("t.csv", "t.dat", "t.arff"), set()
    for training in files:
        cli(f"fit {training} --model m.json")
        outputs |= {cli(f"predict m.json {test} --probabilities").out for test in files}
    assert len(outputs) == 1


def test_parameters_reach_the_method(cli, frame):
    assert "@Number of rules: 2\n" in cli("fit t.csv --max-rules 2 --seed 4").out
    cli("fit t.csv --method chi --labels 7 --model m.json")
    assert "Extremely_High" in cli("show m.json").out


def test_help_lists_every_parameter_and_stays_light(root):
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); "
    code += "from keel_fkbel.cli.main import main; main()"
    words = subprocess.check_output([sys.executable, "-c", code, "fit", "-h"], cwd=root, text=True)
    flags = {"--" + each.key.replace("_", "-") for method in METHODS for each in method.parameters}
    assert flags <= set(words.split())
    assert not {"numba", "pandas", "sklearn"} & set(words.split())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit none.csv", "none.csv: No such file"),
        ("fit t.csv --model t.csv", "would overwrite an input"),
        ("fit t.csv --target color", "did you mean 'colour'"),
        ("fit t.csv --method chi --max-rules 3", "chi has no --max-rules"),
        ("fit t.csv --labels 1000000", "must be a whole number from"),
        ("fit t.csv --cv 1", "cannot make 1 fold"),
        ("convert t.csv t.csv", "would overwrite an input"),
        ("convert t.csv t.xlsx", "must end in one of .dat"),
        ("predict m.json t.csv --out t.csv", "would overwrite an input"),
        ("show t.csv", "t.csv"),
    ],
)
def test_bad_input_takes_one_line_and_writes_nothing(cli, frame, tmp_path, line, cause):
    before = (tmp_path / "t.csv").read_bytes()
    refusal = cli(line)
    assert cause in refusal and "\n" not in refusal
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_a_name_that_the_output_cannot_encode_is_escaped(root, tmp_path):
    (tmp_path / "t.csv").write_text("x,色\n1,红\n2,红\n8,b\n9,b\n", "utf-8")
    code = "from keel_fkbel.cli.main import main; main()"
    command = [sys.executable, "-c", code, "fit", tmp_path / "t.csv", "--method", "chi"]
    redirected_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert rb"THEN \u7ea2" in subprocess.check_output(command, cwd=root, env=redirected_on_windows)


def test_folds_are_even_in_all_and_in_each_class():
    classes = np.random.default_rng(1).choice(4, 103, p=[0.6, 0.3, 0.08, 0.02]).astype(np.int32)
    folds = stratified_folds(classes, 5, seed=1)
    for part in (folds, *(folds[classes == each] for each in range(4))):
        assert np.ptp(np.bincount(part, minlength=5)) <= 1
    assert (folds == stratified_folds(classes, 5, seed=1)).all()
    assert (folds != stratified_folds(classes, 5, seed=2)).any()
    with pytest.raises(InputError, match="104 folds of 103 rows"):
        stratified_folds(classes, 104, seed=1)
