"""Which rows each stretch of the evolution learns from."""

from collections.abc import Sequence

import numpy as np

from keel_fkbel.fuzzy.rules import Reasoning
from keel_fkbel.learners.fkbel.coding import Coding, training_data
from keel_fkbel.learners.fkbel.evolution import Evolution
from keel_fkbel.learners.fkbel.examples import Examples, Table
from keel_fkbel.learners.fkbel.plan import ambition_of, make_plan, most_rules
from keel_fkbel.learners.fkbel.teacher import Teacher
from keel_fkbel.parameters import Settings

TAUGHT_ROWS = range(20, 1201)  # the teacher's time grows with the cube of the rows
FIRST_MADE_UP_ROWS = 1200
PILOT_SHARE = 0.15  # of the generations, spent on the real rows before the teacher is asked
LUCK = 3.0  # the log loss that one condition may save by chance
FIRST_ROWS = 4096  # of a long table
SEARCH_CELLS = 1 << 21  # rows times rules in the last stage


def evolve_in_stages(
    evolution: Evolution,
    table: Table,
    codings: Sequence[Coding],
    settings: Settings,
    reasoning: Reasoning,
) -> Examples | None:
    """Run all generations. Return the teacher's rows if the last stage learnt from those."""

    def stage(examples: Examples, generations: int, doubt: float | None = None) -> None:
        data = training_data(codings, *examples)
        evolution.run(data, make_plan(settings, reasoning, data, doubt), generations)

    generations, classes = settings["generations"], len(table.present)
    teachable = len(table) in TAUGHT_ROWS and classes > 1 and codings and generations > 1
    if settings["soft_targets"] == "No" or not teachable:
        most_rows = max(SEARCH_CELLS // most_rules(settings, classes), FIRST_ROWS)
        for rows, share in growing_samples(FIRST_ROWS, min(len(table), most_rows), generations):
            stage(table.sample(rows), share)
            if evolution.out_of_time:
                break
        return None

    examples, pilot_generations = table.sample(len(table)), max(int(generations * PILOT_SHARE), 1)
    stage(examples, pilot_generations)
    if evolution.out_of_time:
        return None
    generations -= pilot_generations
    pilot, teacher = evolution.best, Teacher(codings, examples, evolution.variable_use())
    # Rules that beat the teacher, even when charged for luck, have nothing to learn from it.
    if pilot.fitness + LUCK * pilot.size < teacher.loss:
        stage(examples, generations)
        return None
    ambition = ambition_of(settings)
    for rows, share in growing_samples(FIRST_MADE_UP_ROWS, ambition.made_up_rows, generations):
        lessons = teacher.lessons(rows, ambition.own_class, settings["seed"])
        stage(lessons, share, teacher.doubt)
        if evolution.out_of_time:
            break
    return lessons


def growing_samples(first: int, last: int, generations: int) -> list[tuple[int, int]]:
    """(rows, generations) of each stage: four times the rows get half the generations."""
    sizes = [last]
    while sizes[0] > 1.5 * first and len(sizes) < generations:
        sizes.insert(0, max(sizes[0] // 4, first))
    parts = 0.5 ** np.arange(len(sizes))
    shares = [max(int(generations * part / parts.sum()), 1) for part in parts[1:]]
    return list(zip(sizes, [generations - sum(shares), *shares], strict=True))
