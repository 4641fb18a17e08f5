import json
import subprocess
import sys
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from lxml import etree, html
from sklearn.metrics import confusion_matrix

from keel_fkbel import ChiClassifier, InputError, read_dataset
from keel_fkbel.analysis.comparison import MEASURES, Gap, Study
from keel_fkbel.analysis.model_report import model_report
from keel_fkbel.analysis.study_report import cliques, study_report
from keel_fkbel.cli.main import commands

HOSTILE = ["<script>", "$x_1$", "=1+1", "_a&amp;b", "$\\oops{$"]


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def picture_words(page):
    """For each picture, the texts that it draws."""
    sources = (b64decode(source.partition(",")[2]) for source in page.xpath("//img/@src"))
    return [{text.text for text in etree.XML(svg).iter("{*}text")} for svg in sources]


@pytest.fixture(scope="module")
def iris(root, tmp_path_factory):
    data, path = root / "data/iris/iris.dat", tmp_path_factory.mktemp("iris") / "model.json"
    model = ChiClassifier().fit(read_dataset(data))
    model.save(path)
    return model, path, data


def test_the_report_holds_the_rules_and_the_confusion_matrix(iris, tmp_path):
    model, path, data = iris
    run("report", path, data, "--out", tmp_path / "page.html", "--row", 150)
    page, dataset = html.parse(tmp_path / "page.html"), read_dataset(data)
    assert len(page.xpath("//table[@class='rules']/tbody/tr")) == len(model.model_.rules)
    rows = page.xpath("//section[h2='Confusion matrix']//tbody/tr")
    counts = [[int(cell.text_content()) for cell in row[1:-1]] for row in rows]
    truth = np.array(dataset.target.values)[dataset.classes]
    assert counts == confusion_matrix(truth, model.predict(dataset)).tolist()
    assert model.explain(dataset)[149].verdict in page.xpath(
        "string(//section[h2='Row 150, explained']//@alt)"
    )
    assert {link[:5] for link in page.xpath("//@src | //@href")} == {"data:"}


def test_users_names_stay_text(tmp_path):
    X = pd.DataFrame(np.random.default_rng(0).random((20, len(HOSTILE))), columns=HOSTILE)
    y = pd.Series(HOSTILE * 4, name="</title><script>\x01")
    model = ChiClassifier(labels=2).fit(X, y)
    model.report(X, y, out=tmp_path / "page.html")
    page = html.parse(tmp_path / "page.html")
    assert not page.xpath("//script")
    assert set(page.xpath("//section[h2='Importance']//tbody//th/text()")) == set(HOSTILE)
    matrix, *others = picture_words(page)
    assert matrix >= set(HOSTILE)
    assert set().union(*others) >= set(HOSTILE)
    assert "<script>" not in model.knowledge_base_._repr_html_()
    legend = model.plot_labels(X, y, variables=["$x_1$"])._repr_svg_()
    assert {text.text for text in etree.XML(legend.encode()).iter("{*}text")} >= set(HOSTILE)


@pytest.mark.parametrize("cell", [np.nan, 7.0])
def test_a_report_on_rows_without_classes_or_spread(iris, cell):
    model, _, data = iris
    dataset = read_dataset(data).take(slice(3))
    dataset = replace(dataset, values=np.full((3, 4), cell), classes=np.full(3, -1))
    for kb in (model.model_, replace(model.model_, rules=())):
        assert "No row of this table has a class" in model_report(kb, dataset)


def test_the_labels_plot_draws_the_models_points(iris):
    model, _, data = iris
    variable = model.model_.variables[2]
    (axes,) = model.plot_labels(read_dataset(data), variables=[variable.name]).axes
    assert axes.lines[1].get_xdata().tolist() == list(variable.labels[1].points)
    with pytest.raises(InputError, match="no record of a search"):
        model.plot_convergence()


def test_explain_prints_what_python_gives(iris):
    model, path, data = iris
    why = model.explain(read_dataset(data))[70]
    assert run("explain", path, data, "--row", 71).stdout.endswith(f"\n{why}\n")
    lines = run("explain", path, data, "--row", 1, "--row", 71, "--json").stdout.splitlines()
    assert [json.loads(line)["row"] for line in lines] == [1, 71]
    assert json.loads(lines[1])["scores"] == why.scores


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["explain", "{model}", "{data}", "--row", "151"], "no row 151: the table has 150"),
        (["report", "{model}"], "also needs a table"),
        (["report", "{model}", "{data}", "--out", "{model}"], "would overwrite an input"),
        (["report", "{model}", "{data}", "--front"], "chi has no limit on its size"),
        (["report", "nowhere"], "nowhere: No such file"),
    ],
)
def test_bad_input_gets_one_line(iris, root, arguments, message):
    arguments = [argument.format(model=iris[1], data=iris[2]) for argument in arguments]
    program = [sys.executable, "-c", "from keel_fkbel.cli.main import main; main()", *arguments]
    result = subprocess.run(program, cwd=root, capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert message in result.stderr


def test_cliques_are_the_longest_runs_within_the_difference():
    assert cliques(np.array([1.0, 1.5, 2.4, 2.5, 5.0]), 1.0) == [(0, 1), (1, 3)]
    assert cliques(np.array([1.0, 2.0]), 0.5) == []


def test_the_study_report_ranks_the_methods_and_names_the_gaps():
    scores = {measure: np.full((5, 3), np.nan) for measure in MEASURES}
    scores["test"] = np.array([[90, 80, 70]] * 3 + [[80, 90, 70], [90, 80, np.nan]])
    scores["rules"] = np.array([[5, 300, np.nan]] * 5)
    gap = Gap("=1+1", "e", ("result0",), 1, "")
    study = Study(tuple(HOSTILE[:3]), tuple("abcde"), scores, (gap,), imbalanced=False)
    page = html.fromstring(study_report(study, "study"))
    size, ranks = picture_words(page)
    assert size >= {"<script>", "$x_1$"} and "=1+1" not in size
    assert set(map(str.strip, ranks)) >= {"<script> (1.25)", "$x_1$ (1.75)", "=1+1 (3.00)"}
    # Demšar's table gives q = 2.343 for three methods, and 2.343 * sqrt(3 * 4 / (6 * 4)) = 1.66.
    assert "the critical difference, 1.66" in page.text_content()
    assert str(gap) in page.text_content()
    assert not page.xpath("//script")
