import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from keel_fkbel.__main__ import main
from keel_fkbel.cli.main import commands
from keel_fkbel.formats.config import read_config
from keel_fkbel.formats.results import read_results
from keel_fkbel.keel.job import run_job
from keel_fkbel.learners.registry import method_named

HEADER = "@relation toy\n@attribute x real [0, 9]\n@attribute z real\n@attribute c {a, b}\n@data\n"
ROWS = "".join(f"{x}, {x % 2}, {'ab'[x > 4]}\n" for x in range(10)) * 4
OUTPUTS = ("out/r.tra", "out/r.tst", "out/e0.txt", "out/e1.txt")


@pytest.fixture
def job(tmp_path, monkeypatch):
    """Writes config.txt and its data in the working directory."""
    monkeypatch.chdir(tmp_path)

    def write(train=HEADER + ROWS, test=None, more="", algorithm="fkbel", **files):
        (tmp_path / "train.dat").write_text(train, "utf-8")
        (tmp_path / "test.dat").write_text(test or train, "utf-8")
        inputs = " ".join(files.get("inputs", ("train.dat", "test.dat")))
        outputs = " ".join(files.get("outputs", OUTPUTS))
        text = f"algorithm = {algorithm}\ninputData = {inputs}\noutputData = {outputs}\n{more}\n"
        (tmp_path / "config.txt").write_text(text, "utf-8")
        return "config.txt"

    return write


def rows_of(path):
    return path.read_text("utf-8").partition("@data\n")[2].splitlines()


def test_a_config_as_keels_gui_writes_it(root, tmp_path):
    shutil.copytree(root / "data/iris", tmp_path / "datasets/iris")
    (tmp_path / "scripts/FKBEL-C/iris").mkdir(parents=True)
    data, out = "../datasets/iris/iris", "../results/FKBEL-C.iris/result0s0"
    (tmp_path / "scripts/FKBEL-C/iris/config0s0.txt").write_text(
        "algorithm = Fuzzy Knowledge Bases Evolutionary Learning\n"
        f'inputData = "{data}-10-1tra.dat" "{data}.dat" "{data}-10-1tst.dat" ""{data}e0.txt" " \n'
        f'outputData = "{out}.tra" "{out}.tst" "{out}e0.txt"  "{out}e1.txt"  \n\n'
        "seed = 12345678\nNumber of Labels = 3\n"
    )
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "keel_fkbel", "./FKBEL-C/iris/config0s0.txt"],
        cwd=tmp_path / "scripts",
        env=os.environ | {"PYTHONPATH": str(root)},
        capture_output=True,
        text=True,
        check=True,
    )
    results = tmp_path / "results/FKBEL-C.iris"
    assert len(rows_of(results / "result0s0.tra")) == 150
    right = sum(len(set(row.split())) == 1 for row in rows_of(results / "result0s0.tst"))
    assert right >= 13
    assert done.stdout.count("\n") == 1 and f"test accuracy {right / 15:.2%}" in done.stdout
    assert (results / "result0s0e1.txt").read_text().endswith(f"accuracy: {right / 15:.2%}\n")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numba" in imported
    assert not imported & {"sklearn", "pandas", "matplotlib", "click", "lxml"}


def test_two_inputs_and_two_outputs_are_enough(job, tmp_path, monkeypatch):
    job(test=HEADER + "0, 0, a\n9, 1, a\n8, 0, ?\n", outputs=OUTPUTS[:2])
    monkeypatch.chdir(tmp_path.parent)
    assert "test accuracy 50.00%" in run_job(tmp_path / "config.txt", base=tmp_path)
    assert sorted(os.listdir(tmp_path / "out")) == ["r.tra", "r.tst"]
    assert len(rows_of(tmp_path / "out/r.tra")) == 40
    assert rows_of(tmp_path / "out/r.tst") == ["a a", "a b", "? b"]


def test_a_class_that_comes_first_is_written_last(job, tmp_path):
    header = "@relation r\n@attribute c {a, b}\n@attribute x {p, q}\n@inputs x\n@outputs c\n@data\n"
    run_job(job(header + "a, q\nb, p\n" * 10))
    results = read_results(tmp_path / "out/r.tst")
    assert results.labels == ("a", "b") and results.predictions.tolist() == [0, 1] * 10


def test_a_seed_gives_the_same_bytes_on_any_number_of_threads(job, root, tmp_path):
    def outputs(more):
        run_job(job((root / "data/wine/wine.dat").read_text(), more=more))
        return [(tmp_path / name).read_bytes() for name in OUTPUTS]

    first = outputs("seed = 5\nThreads = 1")
    assert outputs("SEED=5\nthreads=2") == first != outputs("seed = 6")


def test_parameters_go_by_name(job, root, tmp_path):
    run_job(job((root / "data/wine/wine.dat").read_text(), more="maximum_RULES = 3"))
    assert (tmp_path / "out/e1.txt").read_text().count(": IF ") in (2, 3)


def test_a_config_chooses_columns(job, tmp_path):
    rows = "".join(f"{'sí' if i % 2 else 'no'};{i % 2 + 1};{i % 3};{i}\n" for i in range(30))
    (tmp_path / "t.csv").write_text("año;code;b, c;d\n" + rows, "latin-1")
    more = 'Target = año\nIgnore = "b, c", d\nNominal = code\nEncoding = latin-1'
    summary = run_job(job(more=more, inputs=("t.csv", "t.csv")))
    assert "'año'" in summary and "b, c" in summary and "test accuracy 100.00%" in summary
    data_base = (tmp_path / "out/e0.txt").read_text("utf-8")
    assert "@Number of variables: 1" in data_base and "code: nominal" in data_base


def test_a_config_takes_the_names_that_the_commands_take(job):
    assert run_job(job(algorithm="Chi")).startswith("chi on ")


def test_only_a_baseline_abstains(job, tmp_path):
    train, test = HEADER + "0, 0, a\n9, 1, b\n" * 9, HEADER + "0, 1, a\n0, 0, a\n"
    keels = (
        "Number of Labels = 3\nT-norm for the Computation of the Compatibility Degree = Product\n"
        "Rule Weight = Penalized_Certainty_Factor\nFuzzy Reasoning Method = Winning_Rule"
    )
    run_job(job(train, test, keels, "Chi Fuzzy Weighted Rule Learning Model"))
    assert rows_of(tmp_path / "out/r.tst") == ["a ?", "a a"]
    run_job(job(train, HEADER + "?, ?, a\n0, 1, a\n"))
    assert "?" not in "".join(rows_of(tmp_path / "out/r.tst"))


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param("1, 2, b\n3, 4, b\n", id="one class"),
        pytest.param("1, 2, b\n", id="one row"),
        pytest.param("1, 2, a\n8, 2, b\n" * 10, id="a constant column"),
        pytest.param("1, ?, a\n8, ?, b\n" * 10, id="an all-missing column"),
    ],
)
def test_thin_data_gives_a_model(rows, job):
    assert "test accuracy 100.00%" in run_job(job(HEADER + rows))


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"inputs": ("train.dat", "lost.dat")}, ["lost.dat", "No such file"]),
        ({"test": HEADER + "1, 2, a\n1, a\n"}, ["test.dat, line 7"]),
        ({"train": HEADER + "1, 2x, a\n"}, ["train.dat, line 6", "2x"]),
        ({"train": HEADER.replace("{a, b}", "real") + "1, 2, 0.5\n3, 4, 0.7\n"}, ["numeric"]),
        ({"train": HEADER}, ["train.dat", "rows"]),
        ({"train": HEADER + "1, 2, ?\n"}, ["train.dat", "class"]),
        ({"algorithm": "C4.5"}, ["config.txt, line 1", "'C4.5'", "FKBEL", "Chi"]),
        ({"more": "Populaton Size = 9"}, ["line 4", "did you mean 'Population Size'"]),
        ({"more": "Traget = c"}, ["line 4", "did you mean 'Target'"]),
        ({"more": "\nseed = -1"}, ["line 5", "from 0 to 4294967295"]),
        ({"more": "seed = 1\nSeed = 2"}, ["line 5", "given twice"]),
        ({"more": "Encoding = utf-99"}, ["utf-99"]),
        ({"inputs": ("train.dat",)}, ["line 2", "a training and a test file"]),
        ({"outputs": ("r.tra",)}, ["line 3", "a .tra and a .tst file"]),
        ({"outputs": ("r.tra", "./test.dat")}, ["overwrite an input"]),
        ({"outputs": ("r.tra", "config.txt")}, ["overwrite an input"]),
        ({"outputs": ("r.tra", "r.tra")}, ["two outputs"]),
        ({"outputs": ("r.tra", "test.dat/r.tst")}, ["cannot be written"]),
    ],
)
def test_a_fault_takes_one_line_and_changes_no_file(fault, told, job, tmp_path):
    config = job(**fault)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit) as caught:
        main([config])
    message = caught.value.code
    assert "\n" not in message and all(words in message for words in told), message
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_no_argument_prints_the_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main([])
    assert capsys.readouterr().err.startswith("usage: python -m keel_fkbel CONFIG")


def test_the_config_command_prints_every_parameter_and_its_config_runs(job, tmp_path):
    job()
    arguments = ["config", "train.dat", "test.dat", "--method", "FKBEL-I"]
    (tmp_path / "config.txt").write_text(CliRunner().invoke(commands, arguments).stdout)
    parameters = read_config("config.txt").parameters
    assert [*parameters] == ["seed", *(each.name for each in method_named("fkbel").parameters)]
    assert parameters["Class Weight"] == "Balanced"
    run_job("config.txt")
    assert rows_of(tmp_path / "results/train.tst")[0] == "a a"
