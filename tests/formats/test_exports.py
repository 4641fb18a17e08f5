"""The exports, run by the tools that they are meant for.

FUZZYLITE_PYTHON names a Python that has pyfuzzylite, FML_SCHEMA the IEEE 1855 schema,
JFML_JAR a jar of JFML with its dependencies, and EXPORT_DATA more folders of KEEL folds.
"""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from lxml import etree

from keel_fkbel.cli.main import commands
from keel_fkbel.dataset import Attribute
from keel_fkbel.errors import InputError
from keel_fkbel.formats.data import read_dataset, read_like
from keel_fkbel.formats.exports import FORMATS, export_text
from keel_fkbel.formats.model_json import save_model
from keel_fkbel.fuzzy.knowledge_base import Origin
from keel_fkbel.fuzzy.rules import Aggregation, Condition, Reasoning, Rule, TNorm, Weighting
from keel_fkbel.fuzzy.variables import Variable
from keel_fkbel.learners.registry import method_named

MAMDANI = {
    "secondary": False,
    "weighting": [Weighting.IDENTITY],
    "aggregation": [Aggregation.SUM, Aggregation.WINNING_RULE],
}
FML = MAMDANI | {"missing": False, "t_norm": [TNorm.PRODUCT, TNorm.MINIMUM]}

RUN_FUZZYLITE = """
import json, sys
import fuzzylite, numpy
for fll, rows in json.load(sys.stdin):
    engine = fuzzylite.FllImporter().from_string(fll)
    engine.input_values = numpy.array(rows)
    engine.process()
    print(numpy.broadcast_to(engine.output_variables[0].value, len(rows)).tolist())
"""
RUN_JFML = """
import java.io.File;
import java.util.Scanner;
import jfml.*;
import jfml.knowledgebase.variable.*;

class Run {
    public static void main(String[] arguments) {
        for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
            FuzzyInferenceSystem system = JFML.load(new File(lines.nextLine()));
            var variables = system.getKnowledgeBase().getKnowledgeBaseVariables();
            for (String row : lines.nextLine().split(";")) {
                String[] cells = row.split(",");
                for (int i = 0; i < cells.length; i++) {
                    FuzzyVariableType input = (FuzzyVariableType) variables.get(i);
                    float x = Float.parseFloat(cells[i]);
                    x = Float.isNaN(x) ? input.getDomainright() : x;
                    x = Math.max(input.getDomainleft(), Math.min(x, input.getDomainright()));
                    input.setValue(x);
                }
                system.evaluate();
                System.out.print(variables.get(cells.length).getValue() + " ");
            }
            System.out.println();
        }
    }
}
"""


def needs(variable):
    return pytest.mark.skipif(variable not in os.environ, reason=f"{variable} is not set")


def output_of(command, given=None, **options):
    done = subprocess.run(command, input=given, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def learnt(root):
    """Models with their test rows."""
    trainings = [root / "data/iris/iris-10-1tra.dat"]
    for folder in filter(None, os.environ.get("EXPORT_DATA", "").split(os.pathsep)):
        trainings += sorted(Path(folder).glob("*tra.dat"))
    models = []
    for path in trainings:
        training = read_dataset(path)
        test = read_like(Path(str(path)[:-7] + "tst.dat"), training.inputs, training.target)
        models.append((method_named("fkbel").fit(training), test.values))
    iris = read_dataset(trainings[0])
    return [*models, (method_named("chi").fit(iris), iris.values)]


def exported_module(kb):
    namespace = {}
    exec(export_text(kb, "python"), namespace)
    return SimpleNamespace(**namespace)


def as_users_hold_it(kb, row):
    return [
        None if np.isnan(cell) else each.values[int(cell)] if each.is_nominal else cell
        for each, cell in zip(kb.inputs, row, strict=True)
    ]


def test_python_gives_our_predictions_and_probabilities(random_model, learnt):
    for kb, values in [*learnt, *map(random_model, range(150))]:
        module, rows = exported_module(kb), [as_users_hold_it(kb, row) for row in values]
        answers = [kb.target.values[index] for index in kb.predict(values)]
        assert [module.predict(row) for row in rows] == answers
        by_name = [dict(zip(module.INPUTS, row, strict=True)) for row in rows]
        assert np.allclose([*map(module.probabilities, by_name)], kb.probabilities(values))


def test_python_needs_no_package_and_takes_the_texts_of_a_csv_reader(learnt, tmp_path):
    (tmp_path / "iris.py").write_text(export_text(learnt[0][0], "python"))
    code = "import iris; print(iris.predict(['5.1', '?', '1.4', '0.2']))"
    assert output_of([sys.executable, "-S", "-E", "-c", code], cwd=tmp_path) == "setosa\n"


def test_python_answers_in_the_type_of_the_users_labels(learnt):
    kb = learnt[0][0]
    kb = replace(kb, target=replace(kb.target, values=("7", "8", "9")))
    module = exported_module(replace(kb, origin=Origin(class_type="int")))
    assert module.predict([5.1, 3.5, 1.4, 0.2]) == 7
    with pytest.raises(ValueError, match="expected 4 values, not 2"):
        module.predict([5.1, 3.5])


def test_python_knows_nominal_values_as_table_libraries_spell_them(learnt):
    code = Variable(Attribute("code", "nominal", ("TRUE", "1", "other")))
    rules = (Rule((Condition(0, (0,)),), (0, 1, 0)), Rule((Condition(0, (1,)),), (0, 0, 1)))
    module = exported_module(replace(learnt[0][0], variables=(code,), rules=rules))
    scores = [module.scores([cell]) for cell in (True, " true", 1, 1.0, 10, float("nan"))]
    assert scores == [[0, 1, 0]] * 2 + [[0, 0, 1]] * 2 + [[0, 0, 0]] * 2


@needs("FUZZYLITE_PYTHON")
def test_pyfuzzylite_gives_our_predictions(random_model, learnt):
    models = [*learnt, *(random_model(seed, **MAMDANI) for seed in range(150))]
    jobs = json.dumps([(export_text(kb, "fll"), values.tolist()) for kb, values in models])
    answers = output_of([os.environ["FUZZYLITE_PYTHON"], "-c", RUN_FUZZYLITE], jobs).splitlines()
    for (kb, values), line in zip(models, answers, strict=True):
        assert json.loads(line) == kb.predict(values).tolist()


@needs("FML_SCHEMA")
def test_fml_validates(random_model, learnt):
    schema = etree.XMLSchema(file=os.environ["FML_SCHEMA"])
    for kb, _ in [*learnt, *(random_model(seed, **FML) for seed in range(150))]:
        schema.assertValid(etree.fromstring(export_text(kb, "fml").encode()))


@needs("JFML_JAR")
def test_jfml_gives_our_predictions(random_model, learnt, tmp_path):
    models, jobs = [*learnt, *(random_model(seed, **FML) for seed in range(40))], []
    for number, (kb, values) in enumerate(models):
        (tmp_path / f"{number}.xml").write_text(export_text(kb, "fml"))
        rows = ";".join(",".join(map(str, row)) for row in values)
        jobs.append(f"{number}.xml\n{rows.replace('nan', 'NaN')}\n")
    (tmp_path / "Run.java").write_text(RUN_JFML)
    java = ["java", "-cp", os.environ["JFML_JAR"], "Run.java"]
    answers = output_of(java, "".join(jobs), cwd=tmp_path).splitlines()
    for (kb, values), line in zip(models, answers, strict=True):
        assert [*map(float, line.split())] == kb.predict(values).tolist()


def test_fml_names_are_distinct_ids_and_every_reference_finds_one(random_model):
    for seed in range(60):
        document = etree.fromstring(export_text(random_model(seed, **FML)[0], "fml").encode())
        names = document.xpath("//@name")
        assert len(set(names)) == len(names) and all(name.isidentifier() for name in names)
        references = document.iter("{*}variable", "{*}term", "{*}termName")
        assert {element.text for element in references} <= set(names)
        assert all(0 <= float(weight) <= 1 for weight in document.xpath("//@weight"))


def test_users_names_stay_text(learnt):
    kb = learnt[-1][0]
    names = ("<script>", "$x_1$", "=1+1", "a\nrule: b")
    variables = [
        replace(each, attribute=replace(each.attribute, name=name))
        for each, name in zip(kb.variables, names, strict=True)
    ]
    kb = replace(kb, variables=tuple(variables))
    latex, fll = export_text(kb, "latex"), export_text(kb, "fll")
    assert r"\textless{}script\textgreater{}" in latex and r"\$x\_1\$" in latex
    assert "InputVariable: _1_1  # =1+1\n" in fll and "\nrule: b" not in fll
    assert not list(etree.fromstring(export_text(kb, "fml").encode()).iter("{*}script"))
    assert list(names) == exported_module(kb).INPUTS


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex")
def test_latex_compiles(random_model, learnt, tmp_path):
    models = [*learnt, *map(random_model, range(20))]
    tables = "\n".join(export_text(kb, "latex") for kb, _ in models)
    page = r"\documentclass{article}\begin{document}" + tables + r"\end{document}"
    (tmp_path / "paper.tex").write_text(page)
    assert "Output written" in output_of(["pdflatex", "-halt-on-error", "paper"], "", cwd=tmp_path)


@pytest.mark.parametrize(
    ("formats", "change", "named"),
    [
        ("fml fll", {"reasoning": Reasoning(aggregation=Aggregation.MEAN)}, "method Mean"),
        ("fml fll", {"reasoning": Reasoning(weighting=Weighting.CONTRAST)}, "function Contrast"),
        ("fml fll", {"rules": (Rule((), (1, 0, 0), secondary=True),)}, "secondary rules"),
        ("fml", {"reasoning": Reasoning(TNorm.LUKASIEWICZ)}, "t-norm Lukasiewicz"),
        ("fml", {"rules": (Rule((Condition(0, (), True),), (1, 0, 0)),)}, "length IS Missing"),
    ],
)
def test_what_a_format_cannot_express_is_refused_by_name(formats, change, named, learnt):
    for format in formats.split():
        with pytest.raises(InputError, match=f"{format} cannot express .*{named}"):
            export_text(replace(learnt[0][0], **change), format)


def test_a_model_that_is_more_than_its_rules_is_refused(learnt):
    with pytest.raises(InputError, match="case base"):
        export_text(SimpleNamespace(knowledge_base=learnt[0][0]), "python")


@pytest.mark.parametrize("format", FORMATS)
def test_the_command(format, learnt, tmp_path):
    kb, model, out = learnt[0][0], tmp_path / "model.json", tmp_path / f"out{FORMATS[format]}"
    save_model(kb, model)

    def export(*options):
        return CliRunner().invoke(commands, ["export", *map(str, (model, *options))])

    assert export("--out", out).exit_code == 0
    assert export("--format", format).stdout == out.read_text() == export_text(kb, format)
    assert "overwrite" in str(export("--format", format, "--out", model).exception)
    assert "give --format" in export().stderr
