"""Writes keel_config_templates/ and the tables of docs/parameters.md from the declarations."""

from collections.abc import Iterator
from pathlib import Path

from keel_fkbel.formats.files import write_files
from keel_fkbel.keel.job import DATA_CHOICES, job_config
from keel_fkbel.keel.registration import template_files
from keel_fkbel.learners.method import Method
from keel_fkbel.learners.registry import METHODS
from keel_fkbel.parameters import SEED

ROOT = Path(__file__).resolve().parents[1]
TEMPLATES = ROOT / "keel_config_templates"
PAGE = ROOT / "docs" / "parameters.md"
MARK = "<!-- scripts/make_templates.py writes all that follows. -->"
INPUTS = [f"data/iris/iris-10-1{part}.dat" for part in ("tra", "tra", "tst")]


def generated_files() -> dict[Path, bytes]:
    files = {TEMPLATES / name: content for name, content in template_files().items()}
    for method in METHODS:
        for entry in method.keel_entries:
            stem = f"results/{entry.name}.iris/result0" + "s0" * method.seeded
            text = job_config(method, INPUTS, stem, entry.defaults)
            files[TEMPLATES / f"{entry.name}.txt"] = text.encode()
    introduction = PAGE.read_text("utf-8").partition(MARK)[0]
    files[PAGE] = "\n".join((introduction + MARK, *tables(), "")).encode()
    return files


def tables() -> Iterator[str]:
    for method in METHODS:
        yield from method_table(method)
    yield "\n## Data\n\nEvery method takes these.\n"
    yield row("in a config", "option", "meaning")
    yield row(*["---"] * 3)
    for choice in DATA_CHOICES:
        default = f" The default is {choice.default}." if choice.default else ""
        yield row(f"`{choice.name}`", f"`--{choice.key}`", choice.help + default)


def method_table(method: Method) -> Iterator[str]:
    yield f"\n## {method.name}\n\n{method.description}\n"
    marks = " or ".join(f"`{mark}`" for mark in method.algorithm_marks)
    yield f"An `algorithm` line that holds {marks} picks it.\n"
    for entry in method.keel_entries:
        changes = [f"`{method.parameter(k).name} = {value}`" for k, value in entry.defaults.items()]
        if changes:
            yield f"KEEL's menu entry {entry.name} starts from {', '.join(changes)}.\n"
    yield row("in a config", "key", "default", "values", "meaning")
    yield row(*["---"] * 5)
    for each in (SEED, *method.parameters) if method.seeded else method.parameters:
        values = ", ".join(each.choices) or each.domain.removeprefix("a ")
        yield row(f"`{each.name}`", f"`{each.key}`", str(each.default), values, each.help)


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    files = generated_files()
    write_files(files)
    for stale in set(TEMPLATES.iterdir()) - set(files):
        print(f"{stale} belongs to no method: delete it")
