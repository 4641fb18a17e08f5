import shutil
from collections import Counter

import pytest
from lxml import etree

from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import read_config
from keel_fkbel.formats.data import read_dataset
from keel_fkbel.keel.contenders import gather_contenders
from keel_fkbel.keel.launcher import jar_bytes
from keel_fkbel.keel.partitions import find_partitions

SPEC = """<algorithm_specification><name>Their Learner</name><nParameters>3</nParameters>
<seed>0</seed><nOutput>1</nOutput>
<parameter><name>Depth: most, per tree</name><type>integer</type>
  <domain><lowerB>1</lowerB><upperB>9</upperB></domain><default>3</default></parameter>
<parameter><name>Mode</name><type>list</type>
  <domain><item>Fast</item><item>Very Full</item></domain><default>Fast</default></parameter>
<parameter><name>Tag</name><type>text</type><default>none</default></parameter>
<parameter><name>Past nParameters</name><type>text</type><default>x</default></parameter>
</algorithm_specification>"""


def rows(path):
    table = read_dataset(path)
    return Counter(zip(map(tuple, table.values.tolist()), table.classes.tolist(), strict=True))


def scripts_of(tree):
    return etree.parse(tree / "scripts" / "RunKeel.xml").xpath("sentence/scriptFile/text()")


@pytest.mark.parametrize(("scheme", "pairs", "parts"), [("10", 10, 10), ("5x2", 5, 2)])
def test_folds_are_stratified_and_complete(root, keel_fkbel, tmp_path, scheme, pairs, parts):
    data = root / "data" / "wine" / "wine.dat"
    keel_fkbel("partition", data, "--folds", scheme, "--out", tmp_path)
    assert len(list(tmp_path.iterdir())) == 2 * pairs
    tests = [rows(tmp_path / f"wine-{scheme}-{fold + 1}tst.dat") for fold in range(pairs)]
    for fold, test in enumerate(tests):
        assert test + rows(tmp_path / f"wine-{scheme}-{fold + 1}tra.dat") == rows(data)
        sizes = Counter(label for _, label in test.elements())
        assert all(abs(sizes[label] - n / parts) < 1 for label, n in enumerate((59, 71, 48)))
    assert len({frozenset(test) for test in tests}) == pairs
    assert scheme == "5x2" or sum(tests, Counter()) == rows(data)


def test_other_folds_are_never_replaced(root, keel_fkbel, files_of, tmp_path):
    command = ("partition", root / "data" / "iris" / "iris.dat", "--out", tmp_path)
    keel_fkbel(*command)
    before = files_of(tmp_path)
    assert keel_fkbel(*command).exit_code == 0
    with pytest.raises(InputError, match="another partition"):
        keel_fkbel(*command, "--seed", 2)
    assert files_of(tmp_path) == before


def test_one_scheme_is_chosen_and_must_be_whole(tmp_path):
    def add(scheme, folds):
        for fold in range(1, folds + 1):
            for kind in ("tra", "tst"):
                (tmp_path / f"monk-2-{scheme}-{fold}{kind}.dat").touch()

    def chosen(scheme=None):
        return [partition[1:] for partition in find_partitions([tmp_path], scheme)]

    add("5x2", 5)
    assert chosen() == [("monk-2", "5x2", 5)]
    add("10dobscv", 10)
    with pytest.raises(InputError, match="--partition may be 10dobscv, 5x2"):
        chosen()
    add("10", 10)
    assert (chosen(), chosen("5X2")) == ([("monk-2", "10", 10)], [("monk-2", "5x2", 5)])
    (tmp_path / "monk-2-10-10tst.dat").unlink()
    with pytest.raises(InputError, match=r"10-10tst\.dat: this fold's file is missing"):
        chosen()


def test_the_tree_is_keels(keel_fkbel, small_sets, tmp_path):
    keel_fkbel("experiment", small_sets, "--method", "FKBEL-I", "--seeds", 2, "--out", tmp_path)
    assert len(scripts_of(tmp_path)) == 12
    sentence = etree.parse(tmp_path / "scripts" / "RunKeel.xml").getroot()[3]
    command = " ".join(child.text or "" for child in sentence).split()
    assert command == ["java", "-jar", "../exe/keel-fkbel.jar", "./FKBEL-I/iris/config1s1.txt"]
    config = read_config(tmp_path / "scripts" / command[-1])
    assert config.inputs == tuple(f"../datasets/iris/iris-3-2t{x}.dat" for x in ("ra", "ra", "st"))
    assert config.outputs[1] == "../results/FKBEL-I.iris/result1s1.tst"
    assert (config.parameters["seed"], config.parameters["Class Weight"]) == ("2", "Balanced")
    assert all((tmp_path / "scripts" / path).exists() for path in config.inputs)
    assert (tmp_path / "results" / "FKBEL-I.wine").is_dir()


def test_a_keel_jar_gets_its_specs_parameters_in_order(keel_fkbel, small_sets, tmp_path):
    jar, spec, tree = tmp_path / "their learner.jar", tmp_path / "Their-C.xml", tmp_path / "study"
    jar.write_bytes(jar_bytes("Main", {}))
    spec.write_text(SPEC)
    options = ("experiment", small_sets, "--jar", jar, "--spec", spec, "--seeds", 2, "--out", tree)
    keel_fkbel(*options, "--variant", "Deep:Depth: most, per tree=9,mode=very_full,tag=x")
    assert (tree / "exe" / "their_learner.jar").read_bytes() == jar.read_bytes()
    assert len(scripts_of(tree)) == 12, "a method without a seed runs once a fold"
    plain, deep = (read_config(tree / f"scripts/{n}/iris/config0.txt") for n in ("Their-C", "Deep"))
    assert plain.outputs[2:] == ("../results/Their-C.iris/result0e0.txt",)
    assert list(plain.parameters.values()) == ["3", "Fast", "none"]
    assert list(deep.parameters.values()) == ["9", "Very Full", "x"]
    with pytest.raises(InputError, match="must be a whole number from 1 to 9"):
        keel_fkbel(*options, "--variant", "Deep:Depth: most, per tree=10")


def test_a_variant_varies_the_method_that_it_names_or_else_the_first():
    variants = ["Small:labels=3", "Small:Maximum Rules=4", "chi-5:labels=5", "child:labels=2"]
    found = gather_contenders(["fkbel"], [], [*variants, "fkbel:labels=7", "fkbel:labels=9"])
    assert [(each.name, each.method.name, dict(each.given)) for each in found] == [
        ("FKBEL-C", "fkbel", {}),
        ("Small", "fkbel", {"labels": 3, "max_rules": 4}),
        ("chi-5", "chi", {"labels": 5}),
        ("child", "fkbel", {"labels": 2}),
        ("FKBEL-C-labels_7", "fkbel", {"labels": 7}),
        ("FKBEL-C-labels_9", "fkbel", {"labels": 9}),
    ]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (("--method", "forest"), "unknown method 'forest'"),
        (("--variant", "labels=3"), "NAME:Parameter=Value"),
        (("--variant", "A:labels=3,4"), "NAME:Parameter=Value"),
        (("--variant", "A:Number of Lables=3"), "did you mean 'Number of Labels'"),
        (("--variant", "A:labels=3", "--variant", "a:labels=4"), "two methods"),
        (("--variant", "A:Consequent=Class,Rule Weight=Fitted"), "makes no sense"),
        (("--partition", "10"), "iris has no partition 10"),
    ],
)
def test_a_bad_option_writes_nothing(keel_fkbel, small_sets, tmp_path, option, message):
    with pytest.raises(InputError, match=message):
        keel_fkbel("experiment", small_sets, *option, "--out", tmp_path / "study")
    assert not (tmp_path / "study").exists()


def test_an_experiment_can_grow_but_not_mix_partitions(root, keel_fkbel, small_sets, tmp_path):
    out = ("--out", tmp_path)
    keel_fkbel("experiment", small_sets, "--seeds", 2, *out)
    keel_fkbel("experiment", small_sets / "iris", "--method", "fkbel", "--method", "chi", *out)
    listed = {(tmp_path / "scripts" / script) for script in scripts_of(tmp_path)}
    assert len(listed) == 3 + 6 + 3
    assert listed == set(tmp_path.glob("scripts/*/*/*"))
    with pytest.raises(InputError, match="another partition of iris"):
        keel_fkbel("experiment", root / "data" / "iris", *out)


def test_two_sets_of_one_name_are_refused(small_sets, tmp_path):
    shutil.copytree(small_sets / "iris", tmp_path / "copy")
    with pytest.raises(InputError, match="also has a set 'iris'"):
        find_partitions([small_sets, tmp_path])
