"""Files as people save them give the clean file's table, or one line with the cause."""

import os
import re
import subprocess
import sys
import threading

import numpy as np
import pytest

from keel_fkbel.dataset import NO_CLASS, Attribute
from keel_fkbel.errors import InputError
from keel_fkbel.formats import table, text_file
from keel_fkbel.formats.data import ColumnChoices, read_dataset, read_like, summary

HEAD = "@relation toy\n@attribute w real [0, 9]\n@attribute c {red, blue}\n@attribute y {a, b}\n"
ROWS = "1.5, red, a\n?, blue, b\n20, ?, a\n"
DAT = HEAD + "@inputs w, c\n@outputs y\n@data\n" + ROWS
ARFF = HEAD + "@data\n" + ROWS
CSV = "w,c,y\n1.5,red,a\n,blue,b\n20,NA,a\n"
CLEAN = {"w": [1.5, None, 20], "c": ["red", "blue", None], "y": ["a", "b", "a"]}


@pytest.fixture
def saved(tmp_path):
    def save(text, suffix="csv"):
        path = tmp_path / f"toy.{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def decoded(dataset):
    classes = np.where(dataset.classes == NO_CLASS, np.nan, dataset.classes)
    columns = zip((*dataset.inputs, dataset.target), (*dataset.values.T, classes), strict=True)
    return {
        each.name: [None if x != x else each.values[int(x)] if each.values else x for x in cells]
        for each, cells in columns
    }


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    "text",
    [
        DAT,
        ARFF,
        DAT.replace("puts", "put"),
        DAT.replace("@inputs w, c\n@outputs y", "@inputs w, c, y,"),
        DAT.replace("@inputs w, c\n", ""),
        DAT.replace(" {", "{").replace(" [", "["),
        DAT.replace(" [0, 9]", ""),
        DAT.replace("real", "INTEGER").replace("@attribute ", "@ATTRIBUTE\t"),
        DAT.replace(" w", " 'w'"),
        DAT.replace("9]", "9] % in cm").replace("blue}", "blue} % 2 only"),
        DAT.replace("?", "<NULL>").replace("1.5", ".15E1"),
        DAT.replace("blue}", "blue, red}"),
        "\ufeff% note\n\n" + DAT.replace("\n", "\r\n\r\n").rstrip(),
        DAT.replace("1.5,", "  % note\n   \n1.5,,").replace("b\n", "b,\n"),
        DAT.replace("20, ", DAT.removesuffix(ROWS) + "20, "),
        DAT.replace("b}", "b, unlabeled}"),
        "@attribute y {a,b}\n@attribute z real\n@attribute w real\n@attribute c {red,blue}\n"
        "@inputs c, W\n@output y\n@data\na,0,1.5,red\nb,0,?,blue\na,0,20,?",
    ],
)
def test_dat_oddities(saved, text):
    dataset = read_dataset(saved(text, "dat"))
    assert decoded(dataset) == CLEAN
    assert dataset.target.values == ("a", "b")


@pytest.mark.parametrize(
    "text",
    [
        DAT,
        ARFF.replace("real [0, 9]", "INTEGER [0,9]"),
        ARFF.replace("{red, blue}", "{ 'red' , \"blue\" } % 100% of {them}"),
        ARFF.replace("red, a", "'red', \"a\" % it's a note"),
        ARFF.replace("red, a", r"'r\145d', a"),
        HEAD + "@DATA\n" + ROWS.replace(", ", "\t"),
        HEAD + "@data\n1.5  'red' a\n?,blue b\n20,?,a,",
        ARFF.replace("toy", "my toy, 2nd"),
        HEAD + "@data\n{0 1.5}\n{0 ?, 1 'blue', 2 b}\n20,?,a",
        HEAD.replace("toy", "toy\n@attribute s string\n@attribute d date 'yyyy MM'")
        + "@data\n'it\\'s, 5%','2001 01',1.5,red,a\n?,?,?,blue,b\n{2 20, 3 ?}",
    ],
)
def test_arff_oddities(saved, text):
    assert decoded(read_dataset(saved(text, "arff"))) == CLEAN


def test_arff_weights(saved):
    text = HEAD + "@data\n1.5,red,a,{2.5}\n\n{0 ?, 1 blue, 2 b} {0}\n20,?,a"
    dataset = read_dataset(saved(text, "arff"))
    assert (decoded(dataset), dataset.weights.tolist()) == (CLEAN, [2.5, 0, 1])


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.replace(",", "\t"),
        CSV.replace(",", " | "),
        CSV.replace(",", ";"),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace("1.5", '"1,5"'),
        "sep=;\n" + CSV.replace(",", ";"),
        "\ufeff" + CSV.replace("\n", "\r"),
        CSV.replace("\n", ",,\n,,,,\n\n"),
        "Toys, 2024\n\n" + CSV,
        "Toys,,\nby,me,\n,,\n" + CSV,
        CSV.replace("20", "w,c,y\n20"),
        '"","w","c","y"\n"1",1.5,"red","a"\n"2",NA,"blue","b"\n"3",20,NA,"a"\n',
        '"w" "c" "y"\n"1" 1.5 "red" "a"\n"2" NA "blue" "b"\n"3" 20 NA "a"\n',
        "Unnamed: 0,w,c,y\n7,1.5,red,a\n3,nan,blue,b\n9,20,,a\n",
        "w,c,y\n$1.50,red,a\n#N/A,blue,b\n2000%,?,a\n",
    ],
)
def test_csv_oddities(saved, text):
    assert decoded(read_dataset(saved(text))) == CLEAN


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ('w,y\n"1,234",a\n"1,234.5",b', [1234, 1234.5]),
        ("w;y\n1.234;a\n1.234,5;b", [1234, 1234.5]),
        ("w;y\n1,234;a\n7;b", [1.234, 7]),
        ("w;y\n1.234;a\n7;b", [1.234, 7]),
        ("w;y\n1 234,5 €;a\n\u22127;b", [1234.5, -7]),
    ],
)
def test_numbers_as_spreadsheets_show_them(saved, text, numbers):
    assert decoded(read_dataset(saved(text)))["w"] == numbers


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        ("dat", "", "the file is empty"),
        ("dat", HEAD, "no @data line"),
        ("dat", HEAD + "@data", "no rows"),
        ("dat", CSV, "line 1: expected @relation"),
        ("dat", DAT + "1, red", "line 11: this row has 2 cells, but the header has 3"),
        ("dat", DAT + "1, red, a, b", "line 11: this row has 4 cells"),
        ("dat", DAT.replace("20", "2O"), "line 10: '2O' in column 'w' is not a number"),
        ("dat", DAT.replace("20", "1e999"), "line 10: '1e999' in column 'w'"),
        ("dat", DAT + "1, rde, a", "line 11: 'rde' is not among .* did you mean 'red'"),
        ("dat", DAT + "1, red, z", "line 11: 'z' is not among the declared values of 'y'"),
        ("dat", DAT.replace("@outputs y", "@outputs w"), "target 'w' is numeric .regression"),
        ("dat", DAT.replace("@outputs y", "@outputs c, y"), "several outputs"),
        ("dat", DAT.replace("w, c\n", "w, q\n"), "line 5: there is no column 'q'"),
        ("dat", DAT.replace("real [0, 9]", "relational"), "line 2: multi-instance"),
        ("dat", DAT.replace("real", "interval"), "line 2: interval data"),
        ("dat", DAT + DAT.replace("red, blue", "blue, red"), "line 13: a second header"),
        ("arff", ARFF + "{0 '5%', 7 x}", "line 9: a sparse row"),
        ("arff", ARFF + "1,red,a,{-1}", "line 9: the weight '-1'"),
        ("arff", ARFF.replace(" w ", " petal width "), "line 2: .*unknown type"),
        ("csv", CSV + "oops,red,a", "line 5: 'oops' in column 'w' is not a number"),
        ("csv", CSV + "inf,red,a", "line 5: 'inf' in column 'w'"),
        ("csv", 'w,y\n"1,234",a\n"5,678",b', "line 2: '1,234' in column 'w' is ambiguous"),
        ("csv", CSV + '3,"red,a\n4,red,b', "line 5: a quote in this row is not closed"),
        ("csv", CSV + '3,"red,a\n4,"red",b', "line 5: a quote in this row is not closed"),
        ("csv", "1.5,2,a\n2.5,3,a\n1,1,b", "line 1: this is a row of data"),
        ("csv", CSV.replace("w,c", "c,c"), "two columns are named 'c'"),
        ("csv", "y,w\na,1.5\nb,2\na,3", "last column 'w' is numeric.*--target.*: 'y'$"),
        ("csv", "w,y,Notes\n1,a,ok\n2,b,\n3,a,", "'Notes' holds notes.*--target.*: 'y'"),
        ("csv", "c,w,y\nx,1,1\nx,2,1\nz,2,0\nTotal,5,2", "line 5: 'Total' starts a row of totals"),
        ("csv", "y\na\nb", "no column to learn from"),
        ("csv", CSV.replace("blue", "blé").encode("cp1252"), "line 3: .*utf-8.*--encoding"),
        ("csv", CSV.encode("utf-16-le"), "line 1: .*--encoding"),
        ("xlsx", b"PK", "save the table as CSV"),
    ],
)
def test_refusals(saved, suffix, text, message):
    with pytest.raises(InputError, match=message):
        read_dataset(saved(text, suffix))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding(saved, encoding):
    path = saved(CSV.replace("blue", "blé").encode(encoding))
    assert read_dataset(path, ColumnChoices(encoding=encoding)).inputs[1].values == ("blé", "red")
    with pytest.raises(InputError, match="unknown encoding"):
        read_dataset(path, ColumnChoices(encoding="klingon"))


def test_identifiers_and_free_text_are_left_out(saved):
    rows = [
        (
            n + 1,
            900 - 7 * n,
            f"p{n}",
            f"a note on {n // 3}" + " and so on" * 3,
            f"2024-01-0{n % 3 + 1}",
            5 * n,
            ("2", "4", "more")[n % 3],
            n % 2,
        )
        for n in range(30)
    ]
    path = saved(lines("sample,PatientID,name,note,day,dose,doors,y", rows))
    dataset = read_dataset(path)
    doors = Attribute("doors", "nominal", ("2", "4", "more"))
    assert dataset.inputs == (Attribute("dose", "integer"), doors)
    assert dataset.left_out["PatientID"][:2].tolist() == ["900", "893"]
    assert summary(dataset) == (
        "30 rows, 2 inputs, target 'y' with 2 classes; "
        "left out: 'sample', 'PatientID', 'name', 'note', 'day'"
    )
    chosen = read_dataset(path, ColumnChoices("doors", ("dose, note",), ("DAY", "y")))
    assert [(each.name, len(each.values)) for each in chosen.inputs] == [("day", 3), ("y", 2)]


@pytest.mark.parametrize("fraction", ["2,5", "2.5"])
def test_the_first_fraction_may_come_late(saved, fraction):
    dataset = read_dataset(saved("w;y\n" + "1;a\n2;b\n" * 300 + f"{fraction};a\n"))
    assert dataset.values[-2:, 0].tolist() == [2, 2.5]


@pytest.mark.parametrize("form", ["{}-Mar-24", "{} March 2024", '"Mar {}, 2024"'])
def test_dates_with_a_months_name_are_left_out(saved, form):
    rows = "".join(f"{form.format(row % 9 + 1)},{row % 4},{'ab'[row % 2]}\n" for row in range(40))
    assert list(read_dataset(saved("seen,w,y\n" + rows)).left_out) == ["seen"]


def test_numbers_with_a_unit_are_refused_unless_they_are_few(saved):
    def weights(kinds):
        return saved("w,y\n" + "".join(f"{60 + i % kinds} kg,{'ab'[i % 2]}\n" for i in range(90)))

    assert read_dataset(weights(3)).inputs[0].is_nominal
    with pytest.raises(InputError, match="line 2: '60 kg' in column 'w' is not a number"):
        read_dataset(weights(30))


def test_a_nominal_with_thousands_of_values(saved):
    towns = [f"town {n}" for n in np.random.default_rng(1).integers(4000, size=12_000)]
    dataset = read_dataset(saved(lines("town,y", ((town, len(town)) for town in towns))))
    assert decoded(dataset)["town"] == towns


@pytest.mark.parametrize("form", ["{}", "{:07}"])
def test_a_large_files_identifiers_keep_their_spelling(saved, form):
    ids = [form.format(3 * n) for n in range(15_000)]
    dataset = read_dataset(saved(lines("w,id,y", ((0.5, each, "a") for each in ids))))
    assert list(map(str, dataset.left_out["id"])) == ids


def test_na_is_a_value_only_where_that_is_plain(saved):
    training = read_dataset(saved('c,y\n"NA",a\nNA,b\nZA,a'))
    assert decoded(training)["c"] == ["NA", None, "ZA"]
    test = read_like(saved("c,y\nNA,a\n,b"), training.inputs, training.target)
    assert decoded(test)["c"] == ["NA", None]


def test_rows_without_a_class(saved):
    dataset = read_dataset(saved(DAT + "1, red, unlabeled\n1, red, ?", "dat"))
    assert dataset.classes.tolist() == [0, 1, 0, NO_CLASS, NO_CLASS]


@pytest.mark.parametrize("slip", ["Né", "né.", "ne\u0301"])
def test_the_summary_names_classes_that_are_spelt_alike(saved, slip):
    clean = "w,y\n1,né\n2,+\n3,-\n4,né\n5,+\n"
    assert "alike" not in summary(read_dataset(saved(clean)))
    line = summary(read_dataset(saved(f"{clean}6,{slip}")))
    assert "4 classes" in line and "spelt alike" in line and repr(slip) in line


def test_classes_that_are_numbers(saved):
    dataset = read_dataset(saved("w,y\n1,10\n2,2.0\n3,2\n4,10"))
    assert (dataset.target.values, dataset.classes.tolist()) == (("2", "10"), [1, 0, 0, 1])


def test_a_test_file_is_matched_by_name_and_value(saved):
    training = read_dataset(saved(DAT, "dat"))

    def like(text, suffix="csv"):
        return decoded(read_like(saved(text, suffix), training.inputs, training.target))

    swapped = "@attribute y {b,z,a}\n@attribute c {blue,pink,red}\n@attribute w real\n@data\n"
    expected = {"w": [1, 2, 3], "c": ["red", None, "blue"], "y": ["a", "z", "b"]}
    assert like(swapped + "a,red,1\nz,pink,2\nb,blue,3", "dat") == expected
    assert like("extra,C,W\nx,RED,1\nx,pink,2\nx,blue,3") == expected | {"y": [None] * 3}
    assert like("w,c,y\n1,red,") == {"w": [1], "c": ["red"], "y": [None]}
    assert like("w,c\n") == {"w": [], "c": [], "y": []}
    with pytest.raises(InputError, match="no column 'c'"):
        like("w,y\n1,a")
    with pytest.raises(InputError, match="line 2: 'big' in column 'w'"):
        like("w,c\nbig,red")


@pytest.mark.parametrize("block", [1, 7, 100])
def test_block_borders_change_nothing(saved, monkeypatch, block):
    rows = [(n % 7, n % 3 if n < 30 else "many", '"two\nlines"', "ab"[n % 2]) for n in range(60)]
    files = saved(lines("w,late,note,y", rows)), saved(DAT * 3, "dat")
    whole = [decoded(read_dataset(path)) for path in files]
    assert whole[0]["late"][29:31] == ["2", "many"]
    monkeypatch.setattr(text_file, "BLOCK", block)
    assert [decoded(read_dataset(path)) for path in files] == whole
    with pytest.raises(InputError, match="line 122: this row has 1 cell"):
        read_dataset(saved(lines("w,late,note,y", [*rows, [1]])))


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [(table, "MAX_CELLS", "5 cells"), (text_file, "MAX_LINE", "line 4: .* 5 characters")],
)
def test_limits(saved, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(InputError, match=message):
        read_dataset(saved(CSV))


def test_too_many_classes_or_columns(saved):
    with pytest.raises(InputError, match="1,001 classes; the limit is 1,000"):
        read_dataset(saved(lines("w,y", ((n, f"c{n // 3}") for n in range(3003)))))
    with pytest.raises(InputError, match="100,000 columns"):
        read_dataset(saved(",".join(f"c{n}" for n in range(100_001))))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=[ARFF], daemon=True).start()
    assert decoded(read_dataset(tmp_path / "pipe")) == CLEAN


def test_a_small_file_needs_no_numba(root):
    code = "import sys; from keel_fkbel.formats.data import *; read_dataset('data/wine/wine.dat')"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code + "; print(*sys.modules)"], cwd=root
    )
    assert b"keel_fkbel.formats.scanning" in loaded
    assert not re.search(rb"\b(numba|pandas)\b", loaded)
