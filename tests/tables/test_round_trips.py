"""Seeded property tests: random tables survive each format, and damaged files fail clearly."""

import csv
import random
from contextlib import suppress
from dataclasses import replace

import arff
import numpy as np
import pandas as pd
import pytest

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats import scanning
from keel_fkbel.formats.csv import spreadsheet_cell
from keel_fkbel.formats.data import ColumnChoices, read_dataset, read_like, write_dataset

SUFFIXES = (".dat", ".arff", ".csv", ".tsv")
WORDS = ["a", "A", "a b", "a_b", "x,y", "it's", '"q"', "'", "50%", "%", "{z}", "[0]", "?", "NA"]
WORDS += [
    "=1+1",
    "'=x",
    "-",
    "+",
    "-1",
    "@data",
    "é\u2028ß",
    "c:\\new",
    "a\nb",
    "t\tu",
    "p;q",
    "<null>",
]


def random_dataset(chance):
    rows, names = chance.randint(4, 30), chance.sample(WORDS[:12] + WORDS[14:16] + ["w", "v"], 6)

    def nominal(name):
        values = tuple(sorted({"k", *chance.sample(WORDS, 3)}))
        codes = [*range(len(values)), *chance.choices([*range(len(values)), np.nan], k=rows)]
        return Attribute(name, "nominal", values), codes[:rows]

    def numeric(name):
        whole = chance.random() < 0.5
        cells = [chance.gauss(0, 10 ** chance.randint(-9, 12)) for _ in range(rows - 2)]
        cells = [*map(round, cells), 7] if whole else [*cells, 0.5]
        return Attribute(name, "integer" if whole else "real"), [*cells, np.nan]

    inputs, cells = zip(*(chance.choice([nominal, numeric])(n) for n in names[1:]), strict=True)
    target, classes = nominal(names[0])
    classes = np.nan_to_num(classes, nan=-1).astype(np.int32)
    return Dataset(inputs, target, np.array(cells, float).T, classes)


def assert_same(read, written):
    assert [replace(each, bounds=None) for each in read.inputs] == list(written.inputs)
    assert read.target == written.target
    np.testing.assert_array_equal(read.values, written.values)
    np.testing.assert_array_equal(read.classes, written.classes)


def test_a_table_survives_any_chain_of_formats(tmp_path):
    for seed in range(60):
        chance = random.Random(seed)
        original = dataset = random_dataset(chance)
        nominal = tuple(each.name for each in original.inputs if each.is_nominal)
        for suffix in chance.sample(SUFFIXES, 4):
            path = tmp_path / f"{seed}{suffix}"
            write_dataset(dataset, path)
            dataset = read_dataset(path, ColumnChoices(nominal=nominal))
            assert_same(dataset, original)
            assert_same(read_like(path, original.inputs, original.target), original)


def test_other_libraries_read_what_we_write(tmp_path):
    for seed in range(20):
        dataset = random_dataset(random.Random(seed))
        names = (replace(each, name=f"x {at}") for at, each in enumerate(dataset.inputs))
        dataset = replace(dataset, inputs=tuple(names), target=replace(dataset.target, name="y"))
        numeric = [not each.is_nominal for each in dataset.inputs]
        write_dataset(dataset, tmp_path / "t.csv")
        frame = pd.read_csv(tmp_path / "t.csv")
        np.testing.assert_allclose(frame.loc[:, [*numeric, False]], dataset.values[:, numeric])
        write_dataset(dataset, tmp_path / "t.arff")
        rows = arff.loads((tmp_path / "t.arff").read_text("utf-8"), encode_nominal=True)["data"]
        np.testing.assert_array_equal(np.array(rows, float)[:, :-1], dataset.values)


def test_left_out_columns_and_weights_are_kept_or_refused(tmp_path):
    names = np.array([f"Ann {n}, Jr." for n in range(9)] + [""], object)
    classes, target = np.arange(10, dtype=np.int32) % 2, Attribute("y", "nominal", ("a", "b"))
    dataset = Dataset((Attribute("w"),), target, np.ones((10, 1)), classes, left_out={"who": names})
    for suffix in SUFFIXES:
        write_dataset(dataset, tmp_path / f"t{suffix}")
        assert read_dataset(tmp_path / f"t{suffix}").left_out["who"].tolist() == names.tolist()
    weighted = replace(dataset, weights=np.arange(10) / 3)
    write_dataset(weighted, tmp_path / "w.arff")
    assert read_dataset(tmp_path / "w.arff").weights.tolist() == weighted.weights.tolist()
    for suffix in (".dat", ".csv"):
        with pytest.raises(InputError, match="only ARFF"):
            write_dataset(weighted, tmp_path / f"w{suffix}")
        assert not (tmp_path / f"w{suffix}").exists()


def test_formulas_stay_text_and_ordinary_labels_stay_as_they_are():
    for formula in ("=1+1", "@SUM(A1)", "+cmd|x", "-2+3", " =A1", "\t=A1", "-A1"):
        assert next(csv.reader([spreadsheet_cell(formula)])) == ["'" + formula]
    for label in ("-1", "+1", "+", "-", "--", "-0.5", "<50", "a=b", "'quoted'"):
        assert spreadsheet_cell(label) == label


PIECES = [*map(str.encode, ",;\t\n\r \"'\\{}[]%@?.-e09é"), b"\0", b"\xff", b"\n@data\n", b"{0 1}"]
PIECES += [
    b",{2}\n",
    b"\n@attribute x ",
    b"1e999",
    b"\\ud800",
    b"\\u12",
    b"\\9",
    b"\n@inputs ",
    b'""',
]


def damaged(text, chance):
    for _ in range(chance.choice([1, 1, 2, 6])):
        at, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        piece = chance.choice(
            [b"", chance.choice(PIECES), chance.choice(PIECES), text[other:][:40]]
        )
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 5, 60, 9999]) :]
    return text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_damaged_files_load_or_give_a_clear_error(tmp_path, monkeypatch, suffix):
    """The loops are interpreted here, so an index out of bounds would raise."""
    monkeypatch.setattr(scanning, "INTERPRETED_BYTES", np.inf)
    path, loaded, tables = tmp_path / f"t{suffix}", 0, 20
    for seed in range(tables):
        chance = random.Random(seed)
        original = random_dataset(chance).take(slice(8))
        write_dataset(original, path)
        text = path.read_bytes()
        for _ in range(25):
            path.write_bytes(damaged(text, chance))
            with suppress(InputError):
                read_like(path, original.inputs, original.target, left_out=True)
            with suppress(InputError):
                dataset = read_dataset(path)
                assert not np.isinf(dataset.values).any()
                assert dataset.classes.max() < len(dataset.target.values)
                write_dataset(dataset, tmp_path / "again.arff")
                loaded += 1
    assert tables < loaded < 24 * tables
