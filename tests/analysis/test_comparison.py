import csv
from math import isnan

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn import metrics

from keel_fkbel.analysis.comparison import load_study
from keel_fkbel.analysis.scores import accuracy, auc_and_g_mean, confusion, rule_base_size
from keel_fkbel.cli.compare import compare
from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import config_text
from keel_fkbel.formats.results import Results

HEADER = "@relation r\n@attribute class {a, b}\n@data\n"


def write_folds(tree, method, dataset, rights, seed=""):
    """Each fold has this many of its ten test rows right."""
    folder = tree / "results" / f"{method}.{dataset}"
    folder.mkdir(parents=True, exist_ok=True)
    for fold, right in enumerate(rights):
        rows = "a a\n" * right + "b ?\n" * (10 - right)
        (folder / f"result{fold}{seed}.tst").write_text(HEADER + rows)
        (folder / f"result{fold}{seed}.tra").write_text(HEADER + "a a\nb b\nb a\na a\n")
    return folder


@pytest.fixture
def tree(tmp_path):
    for dataset, right in (("one", 9), ("two", 7), ("three", 5)):
        write_folds(tmp_path, "FKBEL-C", dataset, [right, right - 1], "s0")
        write_folds(tmp_path, "FKBEL-C", dataset, [right, right], "s1")
        write_folds(tmp_path, "A_1", dataset, [right - 2, right - 2])
        write_folds(tmp_path, "SMOTE.B", dataset, [4, 4])
    return tmp_path


def printed(*arguments):
    return CliRunner().invoke(compare, list(map(str, arguments)), catch_exceptions=False)


def test_scores_are_means_over_folds_and_seeds(tree):
    study = load_study(tree)
    assert study.methods == ("FKBEL-C", "A_1", "SMOTE.B")
    assert study.datasets == ("one", "three", "two")
    assert study.scores["test"].tolist() == [[87.5, 70, 40], [47.5, 30, 40], [67.5, 50, 40]]
    assert study.means("training").tolist() == [75, 75, 75]
    assert (study.gaps, study.imbalanced) == ((), False)
    assert load_study(tree / "results", "smote.b").methods[0] == "SMOTE.B"


def test_a_missing_or_broken_fold_is_reported_and_never_averaged_away(tree):
    (tree / "results/A_1.one/result1.tst").unlink()
    (tree / "results/FKBEL-C.one/result0s1.tra").write_text(HEADER + "a\n")
    study = load_study(tree)
    assert np.isnan(study.scores["test"][0]).tolist() == [True, True, False]
    assert study.means("test").tolist() == [57.5, 40, 40]
    result = printed(tree)
    assert "it is over 2 of 3" in result.stdout
    assert "A_1 on one: 1 of 2 results missing (result1)" in result.stderr
    assert "result0s1.tra, line 4" in result.stderr


def test_configs_reveal_what_every_method_lacks_and_where_names_split(tmp_path):
    write_folds(tmp_path, "A", "credit.a", [5])
    write_folds(tmp_path, "Copied.in", "credit.a", [5, 5])
    for method, fold in (("A", 0), ("A", 1), ("A", 2), ("B", 0)):
        config = tmp_path / "scripts" / method / "credit.a" / f"config{fold}.txt"
        config.parent.mkdir(parents=True, exist_ok=True)
        outputs = [f"../results/{method}.credit.a/result{fold}.{x}" for x in ("tra", "tst")]
        config.write_text(config_text(method, ["x", "y"], outputs, {}))
    gaps = [(gap.method, gap.dataset, len(gap.runs)) for gap in load_study(tmp_path).gaps]
    assert gaps == [("A", "credit.a", 2), ("B", "credit.a", 3), ("Copied.in", "credit.a", 1)]


def test_a_folder_without_results_is_refused(tmp_path):
    with pytest.raises(InputError, match="no result files"):
        load_study(tmp_path)


@pytest.mark.parametrize("classes", [2, 5])
def test_fold_scores_equal_scikit_learns(classes):
    truth, noise, keep = np.random.default_rng(classes).integers(classes, size=(3, 200))
    answers = np.where(keep, truth, noise)
    counts = confusion(Results(tuple("abcdef")[: classes + 1], truth, answers))
    auc = metrics.roc_auc_score(np.eye(classes)[truth], np.eye(classes)[answers])
    g_mean = metrics.recall_score(truth, answers, average=None).prod() ** (1 / classes)
    assert accuracy(counts) == pytest.approx(metrics.accuracy_score(truth, answers))
    assert auc_and_g_mean(counts) == pytest.approx((auc, g_mean))


def test_no_answer_is_a_wrong_answer():
    counts = confusion(Results(("a", "b"), np.array([0, 0, 1, 1]), np.array([0, -1, 1, -1])))
    assert (accuracy(counts), *auc_and_g_mean(counts)) == pytest.approx((0.5, 0.5, 0.5))


@pytest.mark.parametrize(
    ("text", "size"),
    [
        (
            '@Number of rules: 2\n\n1: IF "it IS x" IS (Low OR High) AND y IS NOT Low THEN a with '
            "Rule Weight: 1\n2: IF TRUE THEN b with Rule Weight: 1\n#   y IS Low: 0.5\n",
            (2, 1),
        ),
        ("@Number of rules: 1\n\n1: x IS D.C. AND y IS L_0(2): a with Rule Weight: 1\n", (1, 1)),
        (
            "@Number of rules: 1 Number of Antecedents by rule: 2\n\n"
            "1: x IS L_0(5) AND y IS L_2(5): a CF: 0.8\n@supp and CF:\n1: supp: 0.2 AND CF: 0.8\n",
            (1, 2),
        ),
        (
            " => c=a (CF = 0.0)\nInside m_Ruleset\n(x >= 1(-> 0)) and (x <= 2(-> 3)) => a (CF = 1)"
            "\n(x >= 4(-> 3)) and (colour = red) => c=b (CF = 0.9)\n\nNumber of Rules : 2\n",
            (2, 1.5),
        ),
        ("Number of rules: 7\nin a layout of its own\n", (7, np.nan)),
        ("a decision tree\n", (np.nan, np.nan)),
    ],
)
def test_rule_bases_are_measured_in_each_layout(tmp_path, text, size):
    (tmp_path / "e1.txt").write_text(text)
    assert rule_base_size([tmp_path / "e1.txt"]) == pytest.approx(size, nan_ok=True)


def test_the_layouts_hold_the_same_numbers(tree):
    text = printed(tree).stdout
    assert "Mean        67.50  50.00    40.00" in text
    assert "AUC" not in text and "Rules" not in text
    assert "| Mean | 67.50 | 50.00 | 40.00 |" in printed(tree, "--format", "markdown").stdout
    latex = printed(tree, "--format", "latex").stdout
    assert r"Mean     &   67.50 & 50.00 &   40.00 \\" in latex
    assert r"A\_1" in latex and r"(\%)" in latex
    lines = csv.reader(printed(tree, "--format", "csv").stdout.splitlines())
    values = {(title.split()[0], row, column): value for title, row, column, value in lines}
    assert values["Test", "Mean", "FKBEL-C"] == "67.5"
    assert values["Wilcoxon", "A_1", "p"] == "0.25"
    assert float(values["Holm", "A_1", "Mean rank"]) == pytest.approx(7 / 3)


def test_an_imbalanced_study_gets_auc_and_g_mean(tmp_path):
    for method in ("=A", "B"):
        folder = write_folds(tmp_path, method, "rare", [8])
        (folder / "result0.tra").write_text(HEADER + "a a\n" * 9 + "b a\n")
    text = printed(tmp_path, "--measure", "g-mean", "--format", "csv").stdout
    assert load_study(tmp_path).imbalanced
    assert "Test AUC (%),rare,'=A,50\n" in text
    assert "Wilcoxon on test G-mean" in text
    assert isnan(auc_and_g_mean(np.array([[3.0, 0, 0], [0, 0, 0]]))[0])
