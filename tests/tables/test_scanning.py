import csv
import io
import random
import struct
from decimal import Decimal, localcontext

import numpy as np
import pytest

from keel_fkbel.formats import scanning
from keel_fkbel.formats.cells import MISSING_MARKS, Block, Dialect, Vocabulary, read_numbers

CSV = Dialect(str, MISSING_MARKS, csv=True)
FIRST = np.zeros(1, np.int32)
either_way = pytest.mark.parametrize("compiled", [False, True])


def column(texts, compiled):
    return Block("\n".join([*texts, ""]).encode(), 1, CSV, compiled)


def hard_numbers(chance, count):
    for _ in range(count):
        number = struct.unpack("d", chance.randbytes(8))[0]
        number = number if abs(number) < 1e308 and chance.random() < 0.3 else chance.gauss(0, 100)
        yield from (repr(number), f"{number:.18e}", f"{number:.3f}", f"{number:+.25G}")
        with localcontext(prec=chance.choice([17, 19, 25, 33, 800])):  # at or near a tie
            yield str((Decimal(number) + Decimal(np.nextafter(number, 0))) / 2)
        yield f"{chance.getrandbits(chance.randint(1, 80))}e{chance.randint(-30, 30)}"
    yield from ("9007199254740993", "1e23", "-0", ".28", "5.", "5e-324", "0e999", "0" * 40 + "1")


@either_way
def test_numbers_are_rounded_as_python_rounds_them(compiled):
    texts = list(hard_numbers(random.Random(1), 10_000 if compiled else 500))
    read = read_numbers(column(texts, compiled), FIRST, CSV, compiled)
    assert read.tobytes() == np.array(list(map(float, texts))).tobytes()


def test_everyday_numbers_never_need_the_slow_path():
    texts = [f"{x:{form}}" for x in np.random.default_rng(1).normal(size=200) for form in "ge"]
    texts += [f"{x:.18e}" for x in np.random.default_rng(2).normal(size=200)]
    block, numbers = column(texts, False), np.empty(len(texts))
    notation = ord("."), scanning.powers_of_ten()
    scanning.run(
        scanning.parse_numbers, False, block.bytes, *block.spans(FIRST), *notation, numbers
    )
    assert numbers.tolist() == list(map(float, texts))


@either_way
def test_near_numbers_are_words(compiled):
    texts = ["1e", "1e+", "e5", "1.2.3", "--1", "+", "1_000", "0x10", "1e999", "inf", "1 2", "٣"]
    assert np.isinf(read_numbers(column(texts, compiled), FIRST, CSV, compiled)).all()


@either_way
def test_cells_are_cut_as_the_csv_module_cuts_them(compiled):
    chance, file = random.Random(2), io.StringIO()
    rows = [
        ["x" + "".join(chance.choices('a,"\né', k=chance.randrange(5))) for _ in range(width)]
        for width in chance.choices(range(1, 6), k=300)
    ]
    csv.writer(file, lineterminator="\n").writerows(rows)
    block = Block(file.getvalue().encode(), 1, CSV, compiled)
    assert [next(csv.reader([",".join(block.row(at))])) for at in range(len(block))] == rows
    assert block.widths.tolist() == list(map(len, rows))
    assert block.lines[-1] + "".join(rows[-1]).count("\n") == file.getvalue().count("\n")


@either_way
def test_a_vocabulary_keeps_its_codes_as_it_grows(compiled):
    chance, vocabulary, expected = random.Random(3), Vocabulary(compiled), {}
    for size in (1, 5, 300, 40, 3000):
        texts = ["".join(chance.choices("abé", k=chance.randint(1, 8))) for _ in range(size)]
        block = column(texts, compiled)
        codes = vocabulary.codes(block.bytes, *block.spans(FIRST))
        assert codes.tolist() == [expected.setdefault(text, len(expected)) for text in texts]
    assert vocabulary.cells() == list(expected)
