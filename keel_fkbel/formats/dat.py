"""KEEL's .dat files."""

from collections.abc import Iterable

from keel_fkbel.dataset import Attribute, Dataset


def dat_text(dataset: Dataset) -> Iterable[str]:
    columns = (*dataset.inputs, dataset.target)
    yield f"@relation {dataset.name}\n"
    for column in columns:
        if column.is_nominal:
            yield f"@attribute {column.name} {{{', '.join(column.values)}}}\n"
        else:
            bounds = "" if column.bounds is None else f" {list(map(float, column.bounds))}"
            yield f"@attribute {column.name} {column.kind}{bounds}\n"
    yield f"@inputs {', '.join(column.name for column in dataset.inputs)}\n"
    yield f"@outputs {dataset.target.name}\n@data\n"
    for row, label in zip(dataset.values.tolist(), dataset.classes.tolist(), strict=True):
        yield ", ".join(map(_cell, columns, [*row, label])) + "\n"


def _cell(column: Attribute, value: float) -> str:
    if column.is_nominal:
        return column.values[int(value)] if value >= 0 else "?"
    return repr(value) if value == value else "?"
