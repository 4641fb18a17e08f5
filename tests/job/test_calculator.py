"""A reader with only e0, e1 and a calculator gets the predictions of the result file."""

import re
from math import prod
from random import Random

import pytest

from keel_fkbel.keel.job import run_job

HEADER = """@relation toy
@attribute width real
@attribute age integer
@attribute colour {red, green, blue, pink}
@attribute class {yes, no, maybe}
@data
"""


def random_rows(count, colours, seed):
    random, rows = Random(seed), []
    for _ in range(count):
        width, age, colour = random.gauss(0, 1e-3), random.randint(0, 90), random.choice(colours)
        label = "yes" if abs(width) < 7e-4 and colour != "red" else "no" if age > 40 else "maybe"
        cells = [cell if random.random() > 0.1 else "?" for cell in (width, age, colour)]
        rows.append([*map(str, cells), "maybe" if cells[1] == "?" else label])
    return rows


def membership(x, points):
    a, b, c, d = points[0], points[1], points[-2], points[-1]
    if x < b and a != -float("inf"):
        return max(0, (x - a) / (b - a))
    if x > c and d != float("inf"):
        return max(0, (d - x) / (d - c))
    return 1


def calculator(e0, e1):
    labels, seen, if_missing = {}, set(), {}
    for variable, block in re.findall(r"(?m)^(\w+):.*\n((?:  .*\n)*)", e0):
        for label, points in re.findall(r"(\w+): \((.*?)\)", block):
            labels[variable, label] = [float(point) for point in points.split(",")]
        seen |= {(variable, line.split()[0]) for line in block.splitlines() if "unseen" not in line}
    for variable, listed in re.findall(r"(?m)^#   (\w+) IS (.*)", e1):
        for terms, worth in re.findall(r"([^;:]+): ([^;]+)", listed):
            if_missing[variable, terms.strip()] = float(worth)
    classes = re.search(r"@Classes: class \{(.*?)\}", e1)[1].split(", ")
    for stated in ("@AND: Product", "@OR: Bounded_Sum", "@Reasoning method: Sum"):
        assert stated in e1

    def truth(row, variable, terms):
        cell, words = row[variable], re.findall(r"\w+", terms)
        if cell == "?" or (variable == "colour" and (variable, cell) not in seen):
            return if_missing.get((variable, terms), 0)
        shapes = [labels[variable, word] for word in words if (variable, word) in labels]
        union = sum(membership(float(cell), points) for points in shapes) + (cell in words)
        return round(1 - min(1, union) if "NOT" in words else min(1, union), 14)

    def predict(row):
        scores = dict.fromkeys(classes, 0)
        for antecedent, consequent in re.findall(r"(?m)^\d+: IF (.*) THEN (.*)", e1):
            conditions = [
                part.split(" IS ") for part in antecedent.split(" AND ") if part != "TRUE"
            ]
            firing = prod(truth(row, *condition) for condition in conditions)
            for name, weight in re.findall(r"(\w+) with Rule Weight: (\S+)", consequent):
                assert 0 <= float(weight) <= 1
                scores[name] += firing * float(weight)
        if not any(scores.values()):
            return re.search(r"so the answer is (\w+)", e1)[1]
        return max(classes, key=lambda name: round(scores[name], 12))

    return predict


@pytest.mark.parametrize(("shape", "point_count"), [("Triangular", 3), ("Trapezoidal", 4)])
def test_every_prediction_follows_from_the_text(shape, point_count, tmp_path):
    colours = ["red", "green", "blue"]
    tables = {"tra": random_rows(500, colours, 1), "tst": random_rows(500, [*colours, "pink"], 2)}
    for name, rows in tables.items():
        (tmp_path / f"{name}.dat").write_text(HEADER + "\n".join(map(", ".join, rows)))
    (tmp_path / "config.txt").write_text(
        "algorithm = FKBEL\ninputData = tra.dat tst.dat\noutputData = tra tst e0 e1\n"
        f"Label Shape = {shape}\n"
    )
    run_job(tmp_path / "config.txt", tmp_path)
    e0, e1 = (tmp_path / "e0").read_text(), (tmp_path / "e1").read_text()
    assert {points.count(",") + 1 for points in re.findall(r"\w: \((.*?)\)", e0)} == {point_count}
    assert all(f"{variable} IS" in e1 for variable in ("width", "age", "colour"))
    predict = calculator(e0, e1)
    for name, rows in tables.items():
        answers = [
            predict(dict(zip(("width", "age", "colour"), row, strict=False))) for row in rows
        ]
        written = (tmp_path / name).read_text().partition("@data\n")[2]
        assert answers == written.split()[1::2]
