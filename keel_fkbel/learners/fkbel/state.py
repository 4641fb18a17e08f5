"""The arrays of the search. None of them is the model: see `decoding` for that."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.learners.operators.vectors import copy

Singles = NDArray[np.float32]
Flags = NDArray[np.bool_]
Codes = NDArray[np.uint16]

# No slot, row or place. As a plain -1, numba would compile each callee again for that literal.
NONE: Any = np.int64(-1)


class Vocabulary(NamedTuple):
    """What conditions can say. Cells are coded as bins; a variable's last bin is Missing.

    A variable's terms are its labels or its values, then Missing if that is a term itself.
    """

    bin_start: Integers  # [variables + 1]
    bin_value: Floats  # [bins] a numeric bin's mean
    bin_share: Singles  # [bins] of the known cells; 0 throughout if Missing is a term
    term_count: Integers  # [variables]
    label_count: Integers  # [variables] 0 for a nominal
    base_centres: Floats  # [variables, labels]
    units: Floats  # [variables, labels] how far a displacement of 1 goes; 0 if labels are fixed
    fixed_points: Floats  # [variables, labels, 4]


class TrainingData(NamedTuple):
    codes: Codes  # [variables, rows]
    targets: Singles  # [classes, rows] each class's part of the row's weight
    row_weights: Singles  # [rows]


class Plan(NamedTuple):
    """The settings that compiled code needs. Options are the numbers of their enums."""

    t_norm: int
    t_conorm: int
    weighting: int
    aggregation: int
    fitness: int
    consequent: int
    rule_weight: int
    newton: bool  # whether the loss is smooth in the weights, so that Newton's method fits them
    scale: float  # of the scores inside the softmax
    default_class: int
    condition_cost: float
    rule_cost: float
    shrinkage: float
    displacement_cost: float
    flat_top: float  # the share of a gap between centres that each of its labels holds at 1
    max_rules: int
    condition_form: int
    mutation: int
    rule_crossover: int
    label_crossover: int
    crossover_probability: float
    mutation_probability: float
    mutations: int
    swarm_moves: int
    inertia: float
    personal_memory: float
    swarm_memory: float
    prunes: bool


class Rules(NamedTuple):
    """The rule matrix of one or more individuals, one after another. Weight 0 frees a slot."""

    weights: Floats  # [slots]
    conclusions: Integers  # [slots]
    degrees: Floats  # [slots, classes] what a weight of 1 gives each class
    lengths: Integers  # [slots]
    variables: NDArray[np.int64]  # [slots, conditions] int32 would compile callees twice
    terms: Flags  # [slots, conditions, terms]


class Population(NamedTuple):
    rules: Rules
    displacements: Floats  # [individuals, variables, labels] each particle's best: its labels
    positions: Floats  # where each particle is now
    velocities: Floats
    fitness: Floats  # [individuals]
    errors: Floats  # [individuals] the weight of the rows that each gets wrong


class Fit(NamedTuple):
    """A choice of weights, and how well it does."""

    weights: Floats  # [slots]
    gradient: Floats  # [slots] the way down the fitness
    inverse: Floats  # [slots, slots] of the Hessian; zero for free slots
    scores: Singles  # [classes, rows] after the link: in proportion to the probabilities
    residuals: Singles  # [classes, rows] the way down the loss, by score
    fitness: Floats  # [1]


class Curvature(NamedTuple):
    """A row's second derivative by two scores: `own` if they are one, else -coupling²."""

    own: Singles  # [classes, rows]
    coupling: Singles  # [classes, rows]
    fitness: Floats  # [1] when it was taken


class Scratch(NamedTuple):
    lines: Singles  # [3, rows]
    rows: NDArray[np.uint32]  # [rows]
    bins: Singles  # [3, most bins]
    numbers: Floats  # [4, most slots, terms, classes or labels]
    order: Integers  # [most terms or variables]
    flags: Flags  # [most slots, terms or classes]


class Workbench(NamedTuple):
    """Where a thread works on one individual, so that memory does not grow with the population."""

    rules: Rules  # one slot more than the most rules, for the rule on trial
    displacements: Floats  # [variables, labels]
    membership: Singles  # [labels + 1, bins]
    firing: Singles  # [slots, rows]
    current: Fit  # shares its weights with `rules`
    trial: Fit
    curvature: Curvature
    scratch: Scratch


def new_rules(slots: int, conditions: int, terms: int, classes: int) -> Rules:
    return Rules(
        np.zeros(slots),
        np.zeros(slots, np.int32),
        np.zeros((slots, classes)),
        np.zeros(slots, np.int32),
        np.zeros((slots, conditions), np.int64),
        np.zeros((slots, conditions, terms), np.bool_),
    )


def new_population(size: int, bench: Workbench) -> Population:
    """Individuals without rules, shaped like the bench's."""
    slots, conditions, terms = bench.rules.terms.shape
    shape = (size, *bench.displacements.shape)
    rules = new_rules(size * slots, conditions, terms, bench.rules.degrees.shape[1])
    return Population(
        rules, np.zeros(shape), np.zeros(shape), np.zeros(shape), *np.zeros((2, size))
    )


def new_workbench(
    vocabulary: Vocabulary, data: TrainingData, max_rules: int, max_conditions: int
) -> Workbench:
    slots, (classes, rows) = max_rules + 1, data.targets.shape
    variables, labels = vocabulary.base_centres.shape
    terms = int(vocabulary.term_count.max(initial=1))
    most = max(slots, terms, classes, labels, variables, 4)
    rules = new_rules(slots, max_conditions, terms, classes)

    def singles(*shape: int) -> Singles:
        return np.zeros(shape, np.float32)

    def fit(weights: Floats) -> Fit:
        by_class = singles(classes, rows), singles(classes, rows)
        return Fit(weights, np.zeros(slots), np.zeros((slots, slots)), *by_class, np.zeros(1))

    return Workbench(
        rules,
        np.zeros((variables, labels)),
        singles(labels + 1, len(vocabulary.bin_value)),
        singles(slots, rows),
        fit(rules.weights),
        fit(np.zeros(slots)),
        Curvature(singles(classes, rows), singles(classes, rows), np.zeros(1)),
        Scratch(
            singles(3, rows),
            np.zeros(rows, np.uint32),
            singles(3, np.diff(vocabulary.bin_start).max(initial=1)),
            np.zeros((4, most)),
            np.zeros(most, np.int32),
            np.zeros(most, np.bool_),
        ),
    )


@step
def copy_table(source: NDArray[np.generic], target: NDArray[np.generic]) -> None:
    for line in range(len(target)):
        copy(source[line], target[line])


@step
def copy_rule(source: Rules, origin: int, target: Rules, slot: int) -> None:
    """All of a rule but its weight."""
    target.conclusions[slot] = source.conclusions[origin]
    target.lengths[slot] = source.lengths[origin]
    copy(source.degrees[origin], target.degrees[slot])
    copy(source.variables[origin], target.variables[slot])
    copy_table(source.terms[origin], target.terms[slot, : source.lengths[origin]])


@step
def drop_condition(rules: Rules, slot: int, place: int) -> None:
    rules.lengths[slot] -= 1
    last = rules.lengths[slot]
    rules.variables[slot, place] = rules.variables[slot, last]
    copy(rules.terms[slot, last], rules.terms[slot, place])


@step
def place_of(rules: Rules, slot: int, variable: int) -> int:
    """Which of the rule's conditions tests the variable, or -1."""
    for place in range(rules.lengths[slot]):
        if rules.variables[slot, place] == variable:
            return place
    return -1


@step
def rule_count(weights: Floats) -> int:
    count = 0
    for weight in weights:
        count += weight > 0
    return count


@step
def nth_rule(weights: Floats, skipped: int) -> int:
    """The slot of the rule that has this many before it."""
    for slot in range(len(weights)):
        skipped -= weights[slot] > 0
        if skipped < 0:
            return slot
    return -1


@step
def free_slot(weights: Floats) -> int:
    slot = 0
    while weights[slot] > 0:
        slot += 1
    return slot
