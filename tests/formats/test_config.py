from random import Random

import pytest

from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import config_text, read_config

HEAD = 'algorithm = A\ninputData = "a" "b"\noutputData = "c" "d"\n'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "config.txt").write_bytes(text.encode(encoding))
        return read_config(tmp_path / "config.txt")

    return read


def test_keels_broken_quoting_and_odd_names(read):
    config = read(
        "algorithm = My (own) Learner\n"
        'inputData = "../a b/1.dat" "../a b/1.dat" "../2.dat" ""../r/e0.txt" " ""../r/e1.txt" " \n'
        'outputData = "r.tra" "r.tst" "e0.txt"  "e1.txt"  \n\n'
        'seed = 12345678\n"Don\'t Care" Label (%): a/b = two words\nAlgorithm = K-means\n'
    )
    assert config.algorithm == "My (own) Learner"
    assert config.inputs == (
        "../a b/1.dat",
        "../a b/1.dat",
        "../2.dat",
        "../r/e0.txt",
        "../r/e1.txt",
    )
    assert config.outputs == ("r.tra", "r.tst", "e0.txt", "e1.txt")
    assert config.parameters == {
        "seed": "12345678",
        '"Don\'t Care" Label (%): a/b': "two words",
        "Algorithm": "K-means",
    }


def test_a_config_typed_by_hand_on_windows(read):
    text = '# mine\r\nAlgorithm=A\r\n\tinput data = C:\\a.dat, "b c.dat"\r\nOUTPUTDATA = c d\r\nx=1'
    config = read(text, "utf-8-sig")
    assert (config.inputs, config.outputs) == (("C:\\a.dat", "b c.dat"), ("c", "d"))
    assert config.entries == (("x", "1", 5),)


def test_a_statistics_config_has_tabular_outputs(read):
    assert read(HEAD.replace("outputData", "outputDataTabular")).outputs == ("c", "d")


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (HEAD + "seed 5", "name = value", 4),
        (HEAD + "inputData = x", "inputData is given twice", 4),
        (HEAD.replace("outputData", "outputs"), "no 'outputData = ...' line", None),
        (HEAD + "Target = año", "not UTF-8", 4),
        (HEAD.replace('"c"', '"c\0"'), "not UTF-8", 3),
        ("", "no 'algorithm = ...' line", None),
    ],
)
def test_faults(text, cause, line, read):
    with pytest.raises(InputError, match=cause) as caught:
        read(text, "latin-1")
    assert caught.value.line == line


def test_what_we_write_reads_back(read):
    random = Random(0)
    for _ in range(100):
        paths = tuple("".join(random.choices("ab /\\=#,'é.", k=8)) for _ in range(5))
        config = read(config_text("A = B", paths[:3], paths[3:], {"seed": 1, "a (b)": "c=d"}))
        assert (config.algorithm, config.inputs + config.outputs) == ("A = B", paths)
        assert config.parameters == {"seed": "1", "a (b)": "c=d"}
    with pytest.raises(InputError, match="quote"):
        config_text("A", ['a"b'], [], {})
