"""The loops that visit every byte of a table.

Each is plain Python that calls no other, so that `run` can interpret it on a small file, which
then needs no numba, and compile the same source for large or many ones. Texts end in a line feed.
"""

from collections.abc import Callable
from functools import cache
from math import nan
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import Floats, Integers
lazy from keel_fkbel.compiled import kernel

Bytes = NDArray[np.uint8]
Longs = NDArray[np.int64]

TAB, LINE_FEED, SPACE, QUOTE, APOSTROPHE, BACKSLASH = b"\t\n \"'\\"
PLUS, MINUS, ZERO, NINE, SMALL_E, CAPITAL_E = b"+-09eE"
LARGEST_POWER: Final = 250
SPLITTER: Final = 2.0**27 + 1  # cuts a float into halves whose products are exact
INTERPRETED_BYTES = 100_000  # up to here, interpreting takes less time than starting numba
_bytes_read = 0


def worth_compiling(size: int) -> bool:
    """Whether this process, with a file of this size, has now read enough."""
    global _bytes_read
    _bytes_read += size
    return _bytes_read > INTERPRETED_BYTES


def run(loop: Callable[..., Any], compiled: bool, *arguments: Any) -> Any:
    if compiled:
        return _compiled(loop)(*arguments)
    return loop(*(each.data if isinstance(each, np.ndarray) else each for each in arguments))


@cache
def _compiled(loop: Callable[..., Any]) -> Callable[..., Any]:
    return kernel(loop)


def split_rows(
    text: Bytes, delimiter: int, csv: bool, starts: Integers, ends: Integers, rows: Integers
) -> tuple[int, int, int]:
    """Find each cell, trimmed but with its quotes, and each row that is not blank.

    `rows` gets (first cell, cells, cells up to the last filled one, line). In CSV a quote is
    escaped by doubling and may span lines; elsewhere it may be single and backslashes escape.
    Returns the number of rows, and the position and line of a row whose quote is still open.
    """
    size, padding = len(text), SPACE if delimiter == TAB else TAB
    at = line = cell = row = 0
    while at < size:
        row_start, row_line, first, filled = at, line, cell, 0
        while True:
            while text[at] == SPACE or text[at] == padding:
                at += 1
            start, opening, cell_line, marks = at, text[at], line, 0
            if opening == QUOTE or (opening == APOSTROPHE and not csv):
                at += 1
                while at < size and (csv or text[at] != LINE_FEED):
                    if text[at] == opening:
                        if not csv or text[at + 1] != opening:
                            marks = 2
                            break
                        at += 1
                    elif text[at] == LINE_FEED:
                        line += 1
                    elif text[at] == BACKSLASH and not csv and text[at + 1] != LINE_FEED:
                        at += 1
                    at += 1
                if csv and not marks:
                    return row, row_start, row_line
                at = at + 1 if marks else start
            closed = at
            while text[at] != delimiter and text[at] != LINE_FEED:
                at += 1
            end = at
            while end > closed and (text[end - 1] == SPACE or text[end - 1] == TAB):
                end -= 1
            if line > cell_line and end > closed:  # a stray quote has swallowed rows
                return row, row_start, row_line
            starts[cell], ends[cell] = start, end
            cell += 1
            if end - start > marks or (marks and cell - first == 1 and text[at] == LINE_FEED):
                filled = cell - first
            at += 1
            if text[at - 1] == LINE_FEED:
                break
        line += 1
        if filled:
            rows[row, 0], rows[row, 1] = first, cell - first
            rows[row, 2], rows[row, 3] = filled, row_line
            row += 1
        else:
            cell = first
    return row, size, line


@cache
def powers_of_ten() -> Floats:
    """[exponent + LARGEST_POWER] the nearest float, and what it falls short by."""
    powers = []
    for exponent in range(-LARGEST_POWER, LARGEST_POWER + 1):
        over, under = 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
        top, bottom = (over / under).as_integer_ratio()
        powers.append((over / under, (over * bottom - top * under) / (under * bottom)))
    return np.array(powers)


def parse_numbers(
    text: Bytes, starts: Integers, ends: Integers, point: int, powers: Floats, numbers: Floats
) -> None:
    """Each cell's correctly rounded value; NaN if it is no plain number or too close to call."""
    for cell in range(len(starts)):
        numbers[cell] = nan
        at, end = int(starts[cell]), int(ends[cell])
        if end - at > 2 and text[at] == QUOTE and text[end - 1] == QUOTE:
            at, end = at + 1, end - 1
        sign = -1.0 if text[at] == MINUS else 1.0
        if text[at] == MINUS or text[at] == PLUS:
            at += 1
        # The number is (whole + rest) * 10**exponent, where `whole` takes the first 18 digits.
        whole = exponent = digits = fraction = 0
        rest, place = 0.0, 1.0
        while at < end:
            byte = text[at]
            if ZERO <= byte <= NINE:
                digits += 1
                exponent -= fraction
                if whole < 10**17:
                    whole = whole * 10 + (byte - ZERO)
                else:
                    exponent += 1
                    place /= 10
                    rest += place * (byte - ZERO)
            elif byte == point and not fraction:
                fraction = 1
            else:
                break
            at += 1
        if at < end - 1 and (text[at] == SMALL_E or text[at] == CAPITAL_E):
            direction, written = -1 if text[at + 1] == MINUS else 1, 0
            at += 2 if at < end - 2 and (text[at + 1] == MINUS or text[at + 1] == PLUS) else 1
            while at < end and ZERO <= text[at] <= NINE and written < 1000:
                written = written * 10 + (text[at] - ZERO)
                at += 1
            exponent += direction * written
        if at != end or not digits or abs(exponent) > LARGEST_POWER:
            continue
        if whole < 2**53 and -22 <= exponent <= 0:  # both are exact, so one division rounds rightly
            numbers[cell] = sign * whole / powers[LARGEST_POWER - exponent, 0]
            continue
        # Dekker's product: x * y is `product + error` to about 100 bits.
        x, y = float(whole), powers[LARGEST_POWER + exponent, 0]
        x_high, y_high = x * SPLITTER - (x * SPLITTER - x), y * SPLITTER - (y * SPLITTER - y)
        x_low, y_low, product = x - x_high, y - y_high, x * y
        error = x_high * y_high - product + x_high * y_low + x_low * y_high + x_low * y_low
        error += x * powers[LARGEST_POWER + exponent, 1] + (whole - np.int64(x) + rest) * y
        doubt = product * 2.0**-90
        if product + (error - doubt) == product + (error + doubt):
            numbers[cell] = sign * (product + error)


def look_up_words(
    text: Bytes,
    starts: Integers,
    ends: Integers,
    slots: Integers,
    pool: Bytes,
    offsets: Longs,
    count: int,
    codes: Integers,
) -> int:
    """Give each cell the code of its text, adding new texts to the `count` in the pool.

    `slots` is an open hash table of code + 1. Word i is at offsets[i] in the pool, and ends in
    a zero byte. Returns the new count.
    """
    mask = len(slots) - 1
    for cell in range(len(starts)):
        start, length = int(starts[cell]), int(ends[cell] - starts[cell])
        slot = 2166136261
        for at in range(start, start + length):
            slot = (slot ^ text[at]) * 16777619 & 0xFFFFFFFF
        slot = (slot ^ slot >> 15) & mask
        while slots[slot]:
            word, differences = offsets[slots[slot] - 1], 0
            if offsets[slots[slot]] == word + length + 1:
                for at in range(length):
                    differences |= pool[word + at] ^ text[start + at]
                if not differences:
                    break
            slot = (slot + 1) & mask
        if not slots[slot]:
            for at in range(length):
                pool[offsets[count] + at] = text[start + at]
            offsets[count + 1] = offsets[count] + length + 1
            count += 1
            slots[slot] = count
        codes[cell] = slots[slot] - 1
    return count
