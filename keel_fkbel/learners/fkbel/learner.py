"""FKBEL from end to end: code the table, evolve in stages, decode the best individual."""

from collections.abc import Mapping

import numpy as np

from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Reasoning, Rule, class_weights
from keel_fkbel.learners.fkbel.coding import (
    Coding,
    nominal_coding,
    numeric_coding,
    training_data,
    vocabulary,
)
from keel_fkbel.learners.fkbel.decoding import decode_conditions, decode_variables
from keel_fkbel.learners.fkbel.evolution import Evolution
from keel_fkbel.learners.fkbel.examples import Examples, Table
from keel_fkbel.learners.fkbel.finishing import finish
from keel_fkbel.learners.fkbel.method import reasoning_of
from keel_fkbel.learners.fkbel.plan import make_plan, most_rules
from keel_fkbel.learners.fkbel.screening import screen
from keel_fkbel.learners.fkbel.state import Plan
from keel_fkbel.learners.fkbel.teacher import Teacher
from keel_fkbel.learners.fkbel.tuning import T
from keel_fkbel.learners.method import FitContext
from keel_fkbel.parameters import Settings

MOST_VARIABLES = 100
CODING_ROWS = 16384  # enough to place bins and labels
TAUGHT_ROWS = range(20, 1201)  # the teacher's time grows with the cube of the rows
SEARCH_CELLS = 1 << 22  # rows times rules in the last stage
SMALL_MEMORY = 1 << 26  # bytes that the final weights may always use
MOST_GENES = 1 << 29


def learn(dataset: Dataset, settings: Settings, context: FitContext) -> KnowledgeBase:
    return learn_with(dataset, settings, context, reasoning_of(settings), {})


def learn_with(
    dataset: Dataset,
    settings: Settings,
    context: FitContext,
    reasoning: Reasoning,
    base_centres: Mapping[int, Floats],
) -> KnowledgeBase:
    """Learn under any reasoning method, with the given base centres for some inputs."""
    table = Table(dataset, settings["class_weight"] == "Balanced", settings["seed"])
    codings = _codings(dataset, table.sample(CODING_ROWS), settings, context, base_centres)
    slots = most_rules(settings, len(table.present)) + 1
    _check_size(settings, slots, codings)
    evolution = Evolution(vocabulary(codings), settings, context)
    plan, lessons = _evolve(evolution, table, codings, settings, reasoning)

    best, genes = evolution.best, evolution.population.rules
    used = [slot for slot in range(best * slots, (best + 1) * slots) if genes.weights[slot] > 0]
    displacements = evolution.population.displacements[best]
    unweighed = class_weights(0, 0.0, len(dataset.target.values))
    draft = KnowledgeBase(
        decode_variables(dataset.inputs, codings, displacements, plan.flat_top),
        dataset.target,
        tuple(Rule(decode_conditions(genes, slot, codings, reasoning), unweighed) for slot in used),
        unweighed,
        reasoning,
        history=tuple(round(fitness, 5) for fitness in evolution.history),
    )
    row_bytes = 4 * (len(used) + 9 * len(table.present) + 5)
    rows = max(2 * dataset.values.nbytes, SMALL_MEMORY) // row_bytes
    return finish(draft, genes, used, plan, lessons or table.sample(rows), table.present)


def _evolve(
    evolution: Evolution,
    table: Table,
    codings: list[Coding],
    settings: Settings,
    reasoning: Reasoning,
) -> tuple[Plan, Examples | None]:
    """Run the stages. Return the last one's plan, and the teacher's rows if it had them."""

    def stage(examples: Examples, generations: int, doubt: float | None = None) -> Plan:
        data = training_data(codings, *examples)
        plan = make_plan(settings, reasoning, data, doubt)
        evolution.run(data, plan, generations)
        return plan

    generations, classes = settings["generations"], len(table.present)
    teachable = len(table) in TAUGHT_ROWS and classes > 1 and codings and generations > 1
    if settings["soft_targets"] == "Yes" and teachable:
        examples, pilot = table.sample(len(table)), max(int(generations * T["pilot"]), 1)
        plan = stage(examples, pilot)
        if evolution.out_of_time:
            return plan, None
        teacher = Teacher(codings, examples)
        genes, slots = evolution.population.rules, plan.max_rules + 1
        own = slice(evolution.best * slots, (evolution.best + 1) * slots)
        conditions = genes.lengths[own][genes.weights[own] > 0].sum()
        # Rules that beat the teacher, even charged for each condition, have nothing to learn from it.
        if evolution.population.fitness.min() + T["guard"] * conditions < teacher.loss:
            return stage(examples, generations - pilot), None
        for rows, share in _growing_samples(T["syn0"], T["syn"], generations - pilot):
            lessons = teacher.lessons(rows, settings["seed"])
            plan = stage(lessons, share, teacher.doubt)
        return plan, lessons

    most_rows = min(len(table), max(SEARCH_CELLS // most_rules(settings, classes), T["first"]))
    for rows, share in _growing_samples(T["first"], most_rows, generations):
        plan = stage(table.sample(rows), share)
        if evolution.out_of_time:
            break
    return plan, None


def _growing_samples(first: int, most_rows: int, generations: int) -> list[tuple[int, int]]:
    """(rows, generations) of each stage: four times the rows get half the generations."""
    sizes = [most_rows]
    while sizes[0] > 1.5 * first and len(sizes) < generations:
        sizes.insert(0, max(sizes[0] // 4, first))
    parts = T["decay"] ** np.arange(len(sizes))
    shares = [max(int(generations * part / parts.sum()), 1) for part in parts[1:]]
    return list(zip(sizes, [max(generations - sum(shares), 1), *shares], strict=True))


def _codings(
    dataset: Dataset,
    examples: Examples,
    settings: Settings,
    context: FitContext,
    base_centres: Mapping[int, Floats],
) -> list[Coding]:
    """A coding for each input that a rule could test."""
    count = settings["labels"] or (T["Lsmall"] if len(dataset) < TAUGHT_ROWS.stop else T["Lbig"])
    even, codings = settings["base_labels"] == "Even", []
    columns = set(screen(dataset.inputs, examples, MOST_VARIABLES))
    for column, attribute in enumerate(dataset.inputs):
        fixed = context.fixed_labels.get(attribute.name)
        if fixed or (column in columns and not attribute.is_nominal):
            labels = fixed or base_centres.get(column, count)
            codings.append(numeric_coding(column, examples, labels, even))
        elif column in columns:
            codings.append(nominal_coding(column, dataset.values[:, column], examples))
    return [coding for coding in codings if coding.term_count > 1]


def _check_size(settings: Settings, slots: int, codings: list[Coding]) -> None:
    terms = max((coding.term_count for coding in codings), default=1)
    if settings["population_size"] * slots * settings["max_conditions"] * terms > MOST_GENES:
        raise InputError(
            f"with {terms} terms in one variable, this Population Size, Maximum Rules and "
            f"Maximum Conditions need over {MOST_GENES:,} genes; lower one of them"
        )
