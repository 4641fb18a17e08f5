"""Tables in and out, whatever their format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from keel_fkbel.dataset import NO_CLASS, Attribute, Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.formats.dat import dat_text
from keel_fkbel.formats.files import write_files


@dataclass(frozen=True)
class ColumnChoices:
    target: str | None = None
    ignore: tuple[str, ...] = ()
    nominal: tuple[str, ...] = ()
    encoding: str = "utf-8"


def read_dataset(path: Path, choices: ColumnChoices = ColumnChoices()) -> Dataset:  # noqa: B008
    name, columns, output, _ = _read(path, choices.encoding)
    target = next(each for each in columns if each.name == (choices.target or output))
    if not target.is_nominal:
        raise InputError(f"the target '{target.name}' is numeric", path)
    inputs = [each for each in columns if each.name not in (target.name, *choices.ignore)]
    return replace(read_like(path, inputs, target, choices.encoding), name=name)


def read_like(
    path: Path, inputs: Sequence[Attribute], target: Attribute, encoding: str = "utf-8"
) -> Dataset:
    name, columns, _, rows = _read(path, encoding)
    place = {column.name: index for index, column in enumerate(columns)}

    def coded(column: Attribute) -> list[float]:
        cells = [row[place[column.name]] for row in rows]
        if column.is_nominal:
            return [column.values.index(c) if c in column.values else np.nan for c in cells]
        return [np.nan if cell in ("?", "<null>") else float(cell) for cell in cells]

    values = np.array([coded(column) for column in inputs], float).T
    classes = np.nan_to_num(coded(target), nan=NO_CLASS).astype(np.int32)
    return Dataset(tuple(inputs), target, values, classes, name=name)


def write_dataset(dataset: Dataset, path: Path) -> None:
    write_files({Path(path): dat_text(dataset)})


def _read(path: Path, encoding: str) -> tuple[str, list[Attribute], str, list[list[str]]]:
    name, columns, output, rows = "data", [], "", []
    for line in Path(path).read_text(encoding).splitlines():
        if match := re.match(r"@attribute\s+([^\s{]+)\s*(\w*)\s*[\[{]?([^\]}]*)", line):
            items = [item.strip() for item in match[3].split(",")]
            if not match[2]:
                columns.append(Attribute(match[1], "nominal", tuple(items)))
            else:
                bounds = (float(items[0]), float(items[1])) if match[3] else None
                whole = match[2] == "integer"
                columns.append(Attribute(match[1], "integer" if whole else "real", (), bounds))
        elif line.startswith("@relation"):
            name = line.split()[1]
        elif line.startswith("@output"):
            output = line.split()[1]
        elif line.strip() and line[0] not in "@%":
            rows.append([cell.strip() for cell in line.split(",")])
    return name, columns, output or columns[-1].name, rows
