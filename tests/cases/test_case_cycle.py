"""Retrieve, reuse, retain and reduce, as users call them."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.utils.estimator_checks import check_estimator

from keel_fkbel import FuzzyCaseClassifier, InputError, load_model
from keel_fkbel.cli.main import commands
from keel_fkbel.keel.job import job_config, run_job
from keel_fkbel.learners.cases.method import CASES

pytestmark = pytest.mark.filterwarnings("ignore:left out")

FAULTS = pd.DataFrame(
    {
        "heat": [40.5 + 30 * (row % 2) + row / 4 for row in range(30)],
        "noise": ["hum", "knock"] * 15,
        "repair": [f"<b>visit {row}</b>, which took all day" for row in range(30)],
        "fault": ["seal", "bearing"] * 15,
    }
)
NEW = "Fault;Noise;Heat;Repair;by\nleak;hiss;55,5;tighten the flange;Ann\n"


def run(*arguments):
    result = CliRunner().invoke(commands, list(arguments), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FAULTS.to_csv("faults.csv", index=False)
    (tmp_path / "new.csv").write_text(NEW)
    printed = run("fit", "faults.csv", "--method", "cases", "--model", "m.json")
    assert "IF TRUE THEN Similarity=1" in printed and "Leave-one-out accuracy: 100.00%" in printed
    return tmp_path


def test_retrieve_shows_the_cases_their_text_and_the_rules(folder):
    printed = run("retrieve", "m.json", "faults.csv", "--row", "4", "-k", "2")
    assert printed.startswith(
        "Row 4: bearing (100% of the vote)\n  Case 4: bearing, similarity 1.000"
    )
    assert printed.count("  Case ") == 2
    assert f"repair: {FAULTS.repair[3]}" in printed and "heat IS NOT Zero [+0.5]" in printed
    assert run("explain", "m.json", "faults.csv", "--row", "4").startswith(printed.rstrip())


def test_the_votes_in_json_add_up_to_the_similarity(folder):
    answers = run("retrieve", "m.json", "faults.csv", "-k", "30", "--json").splitlines()
    assert len(answers) == 30
    for case in json.loads(answers[7])["cases"]:
        like = sum(rule["contributions"].get("Similarity=1", 0) for rule in case["rules"])
        total = sum(sum(rule["contributions"].values()) for rule in case["rules"])
        assert case["similarity"] == pytest.approx(like / total)


def test_retain_keeps_a_new_class_value_and_column_and_leaves_the_rules(folder):
    before = json.loads((folder / "m.json").read_text())
    assert "new class: leak" in run("retain", "m.json", "new.csv")
    after = json.loads((folder / "m.json").read_text())
    assert after["similarity"] == before["similarity"]
    assert after["cases"][:30] == [[*case, ""] for case in before["cases"]]
    assert after["cases"][30] == [55.5, "hiss", "leak", "tighten the flange", "Ann"]
    assert run("predict", "m.json", "new.csv").split() == ["prediction", "leak"]


def test_a_refused_retain_leaves_the_model_as_it_was(folder):
    before = (folder / "m.json").read_bytes()
    (folder / "open.csv").write_text("heat,noise,fault\n50,hum,seal\n51,hum,\n")
    with pytest.raises(InputError, match=r"open\.csv: row 2 has no 'fault'"):
        run("retain", "m.json", "open.csv")
    with pytest.raises(InputError, match="would overwrite an input"):
        run("retain", "m.json", "new.csv", "--out", "new.csv")
    run("retain", "m.json", "new.csv", "--out", "grown.json")
    assert (folder / "m.json").read_bytes() == before
    assert load_model("grown.json").n_cases_ == 31


def test_a_model_without_cases_is_refused(folder):
    run("fit", "faults.csv", "--method", "chi", "--model", "chi.json")
    with pytest.raises(InputError, match="holds no cases"):
        run("retrieve", "chi.json", "faults.csv")


def test_show_and_report_speak_of_cases(folder):
    shown = run("show", "m.json")
    assert "problem minus the case" in shown and "@Number of cases: 30" in shown
    run("report", "m.json", "faults.csv", "--row", "4")
    page = (folder / "report.html").read_text("utf-8")
    assert "&lt;b&gt;visit 3&lt;/b&gt;" in page and "<b>visit" not in page


def test_a_keel_job(root, tmp_path):
    inputs = [root / f"data/iris/iris-10-1{part}.dat" for part in ("tra", "tra", "tst")]
    config = job_config(CASES, inputs, str(tmp_path / "r"), {"cases_per_class": 1})
    assert config.startswith("algorithm = FuzzyCBR\n")
    (tmp_path / "config.txt").write_text(config)
    run_job(tmp_path / "config.txt")
    lines = (tmp_path / "r.tst").read_text().partition("@data\n")[2].splitlines()
    assert len(lines) == 15 and sum(len(set(line.split())) == 1 for line in lines) >= 13
    assert "Zero:" in (tmp_path / "re0.txt").read_text()


def test_the_cycle_in_python(tmp_path):
    X, y = FAULTS.drop(columns="fault"), (FAULTS.fault == "seal") * 10
    model = FuzzyCaseClassifier().fit(X, y)
    new = pd.DataFrame({"repair": ["tighten"], "noise": ["hiss"], "heat": [55.5]})
    assert model.similarity(X, new).shape == (30, 1) and model.similarity(new, new) == 1
    model.retain(new, [5])
    assert model.classes_.tolist() == [0, 5, 10] and model.predict(new).dtype.kind == "i"
    assert model.predict_proba(new).argmax() == 1
    assert model.reduce(2).n_cases_ == 5 and model.score(X, y) == 1
    model.save(tmp_path / "m.json")
    for copy in (model, load_model(tmp_path / "m.json"), pickle.loads(pickle.dumps(model))):
        ((match,),) = copy.retrieve(new, k=1)
        assert (match.solution, match.similarity, match.columns) == (5, 1, {"repair": "tighten"})
        assert match.values == {"heat": 55.5, "noise": "hiss"}
    with pytest.raises(InputError, match="whole number from 1"):
        model.reduce(0)
    with pytest.raises(InputError, match="row 1 holds infinity"):
        model.retain(new.assign(heat=float("inf")), [5])


def test_the_cases_are_a_copy_of_the_users_array():
    X = np.arange(8.0)[:, None]
    model = FuzzyCaseClassifier().fit(X, ["a"] * 4 + ["b"] * 4).retain([[20]], ["longer"])
    X[:] = 0
    assert model.predict([[1], [7], [20]]).tolist() == ["a", "b", "longer"]


@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_checks():
    by_chance = {"check_sample_weight_equivalence_on_dense_data": "pairs are drawn"}
    estimator = FuzzyCaseClassifier(generations=2, population_size=2)
    results = check_estimator(estimator, expected_failed_checks=by_chance, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []
