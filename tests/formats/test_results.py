import os
import re
import subprocess

import numpy as np
import pytest

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.results import carried_labels, read_results, results_text

AWKWARD = ("a b", "a_b", "A_B", "?", "Unclassified", "x,{y}", "@z", "", "1", "0", "é", "É")
HEADER = "@relation r\n@attribute x real\n@attribute c {yes, No}\n@data\n"


def table(labels, classes):
    inputs = (Attribute("x y", bounds=(0, 1.5)), Attribute("z", "nominal", ("p", "q")))
    target = Attribute("class", "nominal", labels)
    return Dataset(inputs, target, np.zeros((len(classes), 2)), np.array(classes), name="my data")


@pytest.fixture
def awkward_results(tmp_path):
    """Every pair of awkward labels once, so that one row in len(AWKWARD) is right."""
    classes, predictions = np.divmod(np.arange(len(AWKWARD) ** 2), len(AWKWARD))
    path = tmp_path / "results/Method.data/result0.tst"
    path.parent.mkdir(parents=True)
    path.write_text("".join(results_text(table(AWKWARD, classes), predictions)), "utf-8")
    return path, classes, predictions


def test_the_layout():
    assert "".join(results_text(table(("yes", "no"), [0, 1, -1]), np.array([1, -1, 0]))) == (
        "@relation my_data\n@attribute x_y real [0, 1.5]\n@attribute z {p, q}\n"
        "@attribute class {yes, no}\n@inputs x_y, z\n@outputs class\n@data\n"
        "yes no\nno ?\n? yes\n"
    )


def test_only_labels_that_keel_cannot_carry_change():
    assert carried_labels(("a b", "a_b", "A_B", "?", ">50K")) == (
        ["a_b_3", "a_b", "A_B_2", "?_2", ">50K"]
    )


def test_awkward_labels_read_back_apart(awkward_results):
    path, classes, predictions = awkward_results
    results = read_results(path)
    assert (results.classes == classes).all() and (results.predictions == predictions).all()


@pytest.mark.skipif("KEEL_CLASSPATH" not in os.environ, reason="KEEL_CLASSPATH is not set")
def test_keels_statistics_count_awkward_labels_rightly(awkward_results, tmp_path):
    (tmp_path / "scripts").mkdir()
    result = '"../results/Method.data/result0.tst" '
    (tmp_path / "scripts/config0s0.txt").write_text(
        f'algorithm = Summary\ninputData = {result * 4}\noutputData = "../results/result0s0.stat"\n'
        "\nseed = 1\nsubAlgorithm = StatCheckCL\ndataformat = keel\noutlabel = CHK\n"
    )
    main = "keel.Algorithms.Statistical_Tests.Classification.Clasif_Summary.Clasif_Summary"
    java = ["java", "-Dfile.encoding=UTF-8", "-cp", os.environ["KEEL_CLASSPATH"], main]
    subprocess.run([*java, "./config0s0.txt"], cwd=tmp_path / "scripts", check=True)
    folds = re.findall(
        r"CORRECT=(\S+) N/C=(\S+)", (tmp_path / "results/result0s0.stat").read_text()
    )
    assert np.array(folds, float) == pytest.approx(np.array([[1 / len(AWKWARD), 0]] * 4))


def test_the_results_of_keels_own_methods(tmp_path):
    rows = "yes YES\r\nno ?\r\nNo unclassified\r\n0 1\r\n\r\n"
    (tmp_path / "r.tst").write_bytes((HEADER + rows).encode())
    results = read_results(tmp_path / "r.tst")
    assert results.labels == ("yes", "No")
    assert results.classes.tolist() == [0, 1, 1, 0]
    assert results.predictions.tolist() == [0, -1, -1, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER, "has no rows"),
        (HEADER + "yes yes\nyes maybe\n", "line 6: expected a true and a predicted class"),
        (HEADER + "yes\n", "line 5: expected"),
        ("@attribute y real\n@data\n1.0 2.0\n", "must list the classes"),
    ],
)
def test_faults(text, message, tmp_path):
    (tmp_path / "r.tst").write_text(text)
    with pytest.raises(InputError, match=message):
        read_results(tmp_path / "r.tst")
