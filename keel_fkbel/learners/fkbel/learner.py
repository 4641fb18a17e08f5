"""FKBEL from end to end: code the table, evolve in stages, decode the best individual."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from keel_fkbel.dataset import Dataset, Floats
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Reasoning, Rule, class_weights
from keel_fkbel.learners.fkbel.coding import (
    Coding,
    nominal_coding,
    numeric_coding,
    vocabulary,
)
from keel_fkbel.learners.fkbel.decoding import decode_conditions, decode_variables
from keel_fkbel.learners.fkbel.evolution import Evolution
from keel_fkbel.learners.fkbel.examples import Examples, Table
from keel_fkbel.learners.fkbel.finishing import finish
from keel_fkbel.learners.fkbel.method import reasoning_of
from keel_fkbel.learners.fkbel.plan import condition_price, most_rules
from keel_fkbel.learners.fkbel.screening import screen, with_all_inputs
from keel_fkbel.learners.fkbel.stages import TAUGHT_ROWS, evolve_in_stages
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.value_order import learn_in_sorted_order
from keel_fkbel.parameters import Settings

LABELS, FEW_LABELS = 5, 4  # a small table cannot place more
CODING_ROWS = 16384  # enough to place bins and labels
SMALL_MEMORY = 1 << 26  # bytes that the final weights may always use
MOST_GENES = 1 << 29


def learn(dataset: Dataset, settings: Settings, context: FitContext) -> KnowledgeBase:
    reasoning = reasoning_of(settings)
    return learn_in_sorted_order(
        lambda rows: learn_with(rows, settings, context, reasoning, {}), dataset
    )


def learn_with(
    dataset: Dataset,
    settings: Settings,
    context: FitContext,
    reasoning: Reasoning,
    base_centres: Mapping[int, Floats],
) -> KnowledgeBase:
    """Learn under any reasoning method, with the given base centres for some inputs."""
    table = Table(dataset, settings["class_weight"] == "Balanced", settings["seed"])
    columns = screen(dataset.inputs, table, context.fixed_labels)
    table.keep_columns(columns)
    inputs = tuple(dataset.inputs[column] for column in columns)
    centres = {at: base_centres[c] for at, c in enumerate(columns) if c in base_centres}
    narrow = replace(dataset, inputs=inputs, values=table.values)
    learnt = _evolve(narrow, table, settings, context, reasoning, centres)
    return with_all_inputs(learnt, dataset.inputs, columns)


def _evolve(
    dataset: Dataset,
    table: Table,
    settings: Settings,
    context: FitContext,
    reasoning: Reasoning,
    base_centres: Mapping[int, Floats],
) -> KnowledgeBase:
    codings = _codings(dataset, table.sample(CODING_ROWS), settings, context, base_centres)
    _check_size(settings, most_rules(settings, len(table.present)) + 1, codings)
    with ThreadPoolExecutor(settings["population_size"]) as pool:
        evolution = Evolution(vocabulary(codings), settings, context, pool)
        lessons = evolve_in_stages(evolution, table, codings, settings, reasoning)
        price = condition_price(settings, reasoning, len(table), len(table.present))
        best = evolution.close(price) if price and not evolution.out_of_time else evolution.best

    genes, unweighed = best.rules, class_weights(0, 0.0, len(dataset.target.values))
    slots = range(len(genes.weights))
    draft = KnowledgeBase(
        decode_variables(dataset.inputs, codings, best.displacements, evolution.plan.flat_top),
        dataset.target,
        tuple(
            Rule(decode_conditions(genes, slot, codings, reasoning), unweighed) for slot in slots
        ),
        unweighed,
        reasoning,
        history=tuple(round(fitness, 5) for fitness in evolution.history),
    )
    row_bytes = 4 * (len(slots) + 9 * len(table.present) + 5)
    rows = max(2 * dataset.values.nbytes, SMALL_MEMORY) // row_bytes
    return finish(draft, genes, evolution.plan, lessons or table.sample(rows), table.present)


def _codings(
    dataset: Dataset,
    examples: Examples,
    settings: Settings,
    context: FitContext,
    base_centres: Mapping[int, Floats],
) -> list[Coding]:
    """A coding for each input that a rule could test."""
    count: int = settings["labels"] or (FEW_LABELS if len(dataset) < TAUGHT_ROWS.stop else LABELS)
    even, codings = settings["base_labels"] == "Even", []
    for column, attribute in enumerate(dataset.inputs):
        if attribute.is_nominal:
            codings.append(nominal_coding(column, dataset.values[:, column], examples))
        else:
            fixed = context.fixed_labels.get(attribute.name)
            movable = base_centres.get(column, count)
            codings.append(numeric_coding(column, examples, fixed or movable, even))
    return [coding for coding in codings if coding.term_count > 1]


def _check_size(settings: Settings, slots: int, codings: list[Coding]) -> None:
    terms = max((coding.term_count for coding in codings), default=1)
    if settings["population_size"] * slots * settings["max_conditions"] * terms > MOST_GENES:
        raise InputError(
            f"with {terms} terms in one variable, this Population Size, Maximum Rules and "
            f"Maximum Conditions need over {MOST_GENES:,} genes; lower one of them"
        )
