"""Reading large tables, beside pandas.read_csv on the same rows. Needs Linux."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

COLUMNS = 20
DISTINCT_ROWS = 50_000  # repeated to fill a file, since writing takes far longer than reading
KINDS = ("4 decimals", "17 digits", "blanks, words and quotes", "decimal commas")

# Each reader gets a fresh process, which first reads a smaller file to finish its imports.
MEASURE = """
import json, sys, time
reader, small, large, separator, decimal = sys.argv[1:]
if reader == "pandas":
    import pandas
    read = lambda path: pandas.read_csv(path, sep=separator, decimal=decimal)
else:
    from keel_fkbel.formats.data import read_dataset as read
def peak():  # not getrusage, whose peak starts at the parent's
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
read(small)
before, seconds = peak(), []
for attempt in range(4):
    start = time.process_time()
    rows = len(read(large))
    seconds.append(time.process_time() - start)
print(json.dumps([rows, min(seconds), peak() - before, peak()]))
"""


def cells(kind: str) -> list[list[str]]:
    """[columns + class][DISTINCT_ROWS]"""
    chance = np.random.default_rng(1)
    numbers = chance.normal(50, 20, (COLUMNS, DISTINCT_ROWS))
    numbers = numbers if kind == "17 digits" else numbers.round(4)
    columns = [list(map(repr, column)) for column in numbers.tolist()]
    if kind == "decimal commas":
        columns = [[cell.replace(".", ",") for cell in column] for column in columns]
    if kind == "blanks, words and quotes":
        for column, count in enumerate((3, 10, 50, 500, 5000)):
            columns[column] = [
                f'"no. {code}"' for code in chance.integers(count, size=DISTINCT_ROWS)
            ]
        for column, row in np.argwhere(chance.random((COLUMNS, DISTINCT_ROWS)) < 0.1):
            columns[column][row] = ""
    return [*columns, chance.choice(["yes", "no"], DISTINCT_ROWS).tolist()]


def write(path: Path, columns: list[list[str]], rows: int, separator: str) -> None:
    names = [f"x{index}" for index in range(COLUMNS)] + ["class"]
    header = separator.join(names) + "\n"
    if path.suffix != ".csv":
        header = "@relation large\n"
        for name, column in zip(names, columns, strict=True):
            words = name == "class" or any(cell.startswith('"') for cell in column[:20])
            domain = "{" + ",".join(sorted(set(column) - {""})) + "}" if words else "real"
            header += f"@attribute {name} {domain}\n"
        header += "@data\n"
        columns = [[cell or "?" for cell in column] for column in columns]
        separator = ", " if path.suffix == ".dat" else ","
    lines = [separator.join(row) + "\n" for row in zip(*columns, strict=True)][:rows]
    with path.open("w") as file:
        file.writelines([header, *["".join(lines)] * (rows // len(lines))])


def measure(reader: str, path: Path, columns: list[list[str]], rows: int, kind: str) -> list[float]:
    separator, decimal = ";," if kind == "decimal commas" else ",."
    small = path.with_stem("small")
    write(small, columns, 2000, separator)
    write(path, columns, rows, separator)
    command = [sys.executable, "-c", MEASURE, reader, str(small), str(path), separator, decimal]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    count, *figures = json.loads(subprocess.check_output(command, env=environment))
    path.unlink()
    if count != rows:
        raise RuntimeError(f"{reader} read {count} of {rows} rows")
    return list(figures)


def table_rows(folder: Path, kind: str, rows: int) -> Iterator[str]:
    columns, array = cells(kind), rows * COLUMNS * 8
    peer, _, _ = measure("pandas", folder / "large.csv", columns, rows, kind)
    for suffix in (".csv",) if kind == "decimal commas" else (".csv", ".dat", ".arff"):
        seconds, added, peak = measure("ours", folder / f"large{suffix}", columns, rows, kind)
        yield (
            f"| {rows:,} | {kind} | {suffix} | {seconds:.2f} | {peer:.2f} | {seconds / peer:.2f} "
            f"| {added / array:.1f} | {peak / array:.1f} |"
        )


def run(suite: Path) -> None:
    print(
        f"| rows x {COLUMNS} | cells | format | CPU s, best of 4 | pandas.read_csv | ratio "
        "| memory added / array | process peak / array |"
    )
    print("|---:|---|---|---:|---:|---:|---:|---:|")
    with TemporaryDirectory() as folder:
        for kind, rows in [(KINDS[0], 100_000), *((kind, 1_000_000) for kind in KINDS)]:
            for line in table_rows(Path(folder), kind, rows):
                print(line, flush=True)
