"""Against KEEL's own compiled classes, which KEEL_CLASSPATH must name."""

import os
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from keel_fkbel.analysis.comparison import load_study
from keel_fkbel.analysis.significance import wilcoxon
from keel_fkbel.formats.config import config_text, read_config
from keel_fkbel.keel.installation import register
from keel_fkbel.keel.job import run_job
from keel_fkbel.keel.registration import MENUS, nodes
from keel_fkbel.keel.sentences import PLAN, jar_sentence, read_sentences, sentences_xml
from keel_fkbel.keel.xml import element, xml_bytes

CLASSPATH = os.environ.get("KEEL_CLASSPATH", "")
pytestmark = pytest.mark.skipif(not CLASSPATH, reason="KEEL_CLASSPATH is not set")

# Main class, whether it takes a seed, and its values in order, with few generations.
LEARNERS = {
    "Chi-RW-C": ("AdHoc.Chi_RW", 0, "3 Product Penalized_Certainty_Factor Winning_Rule"),
    "FH-GBML-C": ("Genetic.Fuzzy_Ish_Hybrid", 1, "10 20 0.9 3 0.5 0.5"),
    "GP_COACH-C": (
        "Genetic.GP_COACH",
        1,
        "5 Minimum/Maximum Certainty_Factor Normalized_Sum 10 50 0.7 0.5 0.2 0.15 0.15 2"
        " 0.8 0.05 0.05 0.1",
    ),
}
SETS = ("iris", "iris2", "wine", "wine2")  # KEEL's Wilcoxon wants four
FOLDS = 2


def write_jar(path, main_class):
    """A jar that holds nothing but the way to KEEL's classes."""
    entries = [Path(entry).resolve() for entry in CLASSPATH.split(os.pathsep) if entry]
    classpath = "\n  ".join(entry.as_uri() + "/" * entry.is_dir() for entry in entries)
    with ZipFile(path, "w") as jar:
        manifest = f"Main-Class: keel.Algorithms.{main_class}\nClass-Path: {classpath}\n"
        jar.writestr("META-INF/MANIFEST.MF", manifest)


def learner_options(folder):
    for name, (package, seeded, values) in LEARNERS.items():
        write_jar(folder / f"{name}.jar", f"Fuzzy_Rule_Learning.{package}.Main")
        parameters = [
            element("parameter", name=f"Parameter {number}", type="text", default=value)
            for number, value in enumerate(values.split())
        ]
        facts = {"name": name, "nParameters": len(parameters), "seed": seeded, "nOutput": 2}
        spec = element("algorithm_specification", *parameters, **facts)
        (folder / f"{name}.xml").write_bytes(xml_bytes(spec))
        yield from ("--jar", folder / f"{name}.jar", "--spec", folder / f"{name}.xml")


def add_statistics(tree, node, main_class, methods, **parameters):
    """Join a node to the methods, as KEEL's GUI does."""
    write_jar(tree / "exe" / f"{node}.jar", f"Statistical_Tests.Classification.{main_class}")
    folder, sentences = f"{node}/TST{'vs'.join(methods)}", read_sentences(tree)
    for part in ("scripts", "results"):
        (tree / part / folder).mkdir(parents=True)
    for number, dataset in enumerate(SETS):
        inputs = [
            f"../results/{method}.{dataset}/result{fold}{'s0' * (method != 'Chi-RW-C')}.{kind}"
            for method in methods
            for kind in ("tst", "tra")
            for fold in range(FOLDS)
        ]
        outputs = [f"../results/{folder}/result{number}s0.stat"]
        script = f"./{folder}/config{number}s0.txt"
        text = config_text(node, inputs, outputs, {"seed": 1, **parameters})
        (tree / "scripts" / script).write_text(text)
        sentences.append(jar_sentence(f"{node}.jar", script))
    (tree / PLAN).write_bytes(sentences_xml(sentences))


@pytest.fixture(scope="module")
def unrun(root, keel_fkbel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("keel")
    for seed, name in enumerate(SETS):
        data = shutil.copy(root / "data" / name[:4] / f"{name[:4]}.dat", folder / f"{name}.dat")
        keel_fkbel("partition", data, "--folds", FOLDS, "--seed", seed, "--out", folder / "sets")
    tree = folder / "study"
    options = ("--method", "fkbel", *learner_options(folder))
    keel_fkbel("experiment", folder / "sets", *options, "--out", tree)
    check = {"subAlgorithm": "StatCheckCL", "dataformat": "keel", "outlabel": "CHK"}
    for method in ("FKBEL-C", "Chi-RW-C"):
        add_statistics(tree, "Vis-Clas-Check", "Clasif_Summary.Clasif_Summary", [method], **check)
    pair = ["FKBEL-C", "FH-GBML-C"]
    add_statistics(tree, "Clas-Wilcoxon-ST", "Wilcoxon.Main", pair, subAlgorithm="Wilcoxon")
    return tree


@pytest.fixture(scope="module")
def tree(unrun, java):
    """Run by KEEL's RunKeel."""
    tree = shutil.copytree(unrun, unrun.with_name("by RunKeel"))
    done = java("-cp", CLASSPATH, "keel.RunKeelTxt.runkeeltxt", cwd=tree / "scripts")
    assert "Experiment completed successfully" in done.stdout, done.stdout[-2000:]
    return tree


def test_runkeel_runs_fkbel_beside_keels_methods(tree):
    study = load_study(tree)
    assert (study.methods, study.datasets, study.gaps) == (("FKBEL-C", *LEARNERS), SETS, ())
    assert (study.scores["test"][:, 0] > 85).all()
    assert (study.scores["rules"] >= 1).all()
    assert study.scores["variables"][:, 1].tolist() == [4, 4, 13, 13], "Chi uses every variable"


@pytest.mark.parametrize(("column", "method"), [(0, "FKBEL-C"), (1, "Chi-RW-C")])
def test_vis_clas_check_gives_our_accuracies(tree, column, method):
    study = load_study(tree)
    for row in range(len(SETS)):
        report = (tree / f"results/Vis-Clas-Check/TST{method}/result{row}s0.stat").read_text()
        theirs = [100 * float(x) for x in re.findall(r"Correctly classified:\s*(\S+)", report)]
        ours = [study.scores[measure][row, column] for measure in ("test", "training")]
        assert theirs == pytest.approx(ours, abs=1e-9)


def test_keels_wilcoxon_gives_our_accuracies_and_ranks(tree):
    scores = load_study(tree).scores["test"][:, [0, 2]]
    folder = tree / "results/Clas-Wilcoxon-ST/TSTFKBEL-CvsFH-GBML-C"
    reports = [(folder / f"result{row}s0.stat").read_text() for row in range(len(SETS))]
    errors = np.array([re.findall(r"Mean Value: (\S+)", report) for report in reports], float)
    assert 100 * (1 - errors) == pytest.approx(scores, abs=1e-9)
    ranks = re.search(r"FH-GBML-C *& *([\d.]+) *& *([\d.]+)", (folder / "output.tex").read_text())
    test = wilcoxon(*scores.T)
    assert (float(ranks[1]), float(ranks[2])) == (test.ranks_for, test.ranks_against)


def test_run_gives_the_results_that_runkeel_gives(unrun, tree, keel_fkbel, files_of):
    assert keel_fkbel("run", unrun, "-j", 2).stdout == "Jobs: 41 run, 0 already finished.\n"
    assert files_of(unrun / "results") == files_of(tree / "results")
    assert keel_fkbel("run", unrun).stdout == "Jobs: 0 run, 41 already finished.\n"


@pytest.mark.parametrize("imbalanced", MENUS)
def test_keel_loads_our_xml_and_writes_configs_that_we_run(root, java, tmp_path, imbalanced):
    menu, scripts = tmp_path / "algorithm" / MENUS[imbalanced], tmp_path / "scripts"
    for folder in (menu.parent, scripts):
        folder.mkdir()
    for name in MENUS.values():
        menu.with_name(name).write_text("<method_list></method_list>")
    register(tmp_path)
    fold = [root / "data" / "iris" / f"iris-10-1{kind}.dat" for kind in ("tra", "tst")]
    done = java(
        "-cp", CLASSPATH, Path(__file__).with_name("SpecProbe.java"), menu, *fold, cwd=scripts
    )
    expected = [(method, entry) for method, entry in nodes() if entry.imbalanced == imbalanced]
    assert done.stdout.splitlines() == [f"{e.name} keel-fkbel.jar true" for _, e in expected]
    for method, entry in expected:
        (config,) = (scripts / entry.name).iterdir()
        seed = {"seed": 12345678} if method.seeded else {}
        written = method.settings(read_config(config).parameters)
        assert written == method.settings({**entry.defaults, **seed})
        config.write_text(re.sub(r"(Generations = )\d+", r"\g<1>5", config.read_text()))
        assert run_job(config, scripts).startswith(f"{method.name} on ")
        assert len(list((tmp_path / "results" / f"{entry.name}.iris").iterdir())) == 4
