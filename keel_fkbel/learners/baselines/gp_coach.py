"""GP-COACH: a population of rules with sets of labels, kept small by token competition."""

from dataclasses import replace
from itertools import compress

import numpy as np

from keel_fkbel.dataset import Dataset
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Condition, Reasoning, TConorm
from keel_fkbel.learners.baselines.dnf_firing import room_for_firing
from keel_fkbel.learners.baselines.dnf_rules import Grammar, Terms
from keel_fkbel.learners.baselines.grid import even_variables
from keel_fkbel.learners.baselines.methods import (
    COACH_OPERATORS,
    COACH_REASONING,
    COACH_T_NORMS,
    RULE_WEIGHTS,
)
from keel_fkbel.learners.baselines.rows import Rows, check_memory, lay_out, usable_inputs
from keel_fkbel.learners.baselines.search import run_generations
from keel_fkbel.learners.baselines.token_competition import (
    NOBODY,
    Arena,
    Options,
    Rules,
    Tally,
    Tokens,
    evolve,
)
from keel_fkbel.learners.baselines.weighing import (
    Antecedent,
    class_sums,
    majority_rule,
    with_rules,
    without_rules,
)
from keel_fkbel.learners.method import FitContext
from keel_fkbel.learners.randomness import streams
from keel_fkbel.parameters import Settings

REMEMBERED_RULES = 1048573  # a prime


def learn(dataset: Dataset, settings: Settings, context: FitContext) -> KnowledgeBase:
    variables = even_variables(dataset, [settings["labels"]])
    t_norm = COACH_T_NORMS[settings["t_norm"]]
    aggregation = COACH_REASONING[settings["reasoning"]]
    reasoning = Reasoning(t_norm, TConorm(t_norm), aggregation=aggregation)
    base = without_rules(dataset, variables, reasoning)
    inputs = usable_inputs(variables)
    if not inputs:
        return majority_rule(base)
    rows = lay_out(dataset, variables)
    best, history = _search(rows, _options(rows, settings, reasoning), settings, context)
    kept = np.lexsort((best.fitness[: best.size[0]], best.secondary[: best.size[0]]))
    antecedents = [_antecedent(terms, inputs) for terms in best.terms[kept]]
    model = with_rules(
        base,
        antecedents,
        best.conclusions[kept],
        class_sums(base, antecedents, dataset),
        RULE_WEIGHTS[settings["rule_weight"]],
        best.secondary[kept].tolist(),
    )
    return replace(model, history=history)


def _options(rows: Rows, settings: Settings, reasoning: Reasoning) -> Options:
    inputs = len(rows.nominal)
    class_totals = np.array(
        [weights.sum(dtype=float) for weights in np.split(rows.weights, rows.class_start[1:-1])]
    )
    classes = np.flatnonzero(class_totals).astype(np.int32)
    shares = np.cumsum([settings[key] for key in COACH_OPERATORS])
    # How far each term of the global fitness can exceed its least value.
    spans: dict[str, int] = {
        "accuracy_weight": 1,
        "variables_weight": inputs - 1,
        "labels_weight": int(rows.term_count.sum()) - inputs - 1,
        "rules_weight": int(np.count_nonzero(rows.weights)) - len(classes),
    }
    return Options(
        int(reasoning.t_norm),
        int(RULE_WEIGHTS[settings["rule_weight"]]),
        int(reasoning.aggregation),
        settings["rules"] or 5 * inputs,
        settings["alpha"],
        settings["tournament_size"],
        tuple((shares[:-1] / shares[-1]).tolist()),
        tuple(settings[key] / max(span, 1) for key, span in spans.items()),
        class_totals,
        classes,
    )


def _search(
    rows: Rows, options: Options, settings: Settings, context: FitContext
) -> tuple[Rules, tuple[float, ...]]:
    """The best population, and the history of its cost."""
    size, classes = len(rows.weights), len(options.class_totals)
    grammar = Grammar(np.cumsum([0, *rows.term_count], dtype=np.int32), rows.nominal)
    # At most a parent and its child for each row; at first, secondary rules besides.
    capacity, term_count = 2 * (options.initial_rules + size), int(grammar.term_start[-1])
    check_memory(capacity * term_count)
    rules, best = _no_rules(capacity, term_count), _no_rules(size, term_count)
    order = np.random.default_rng(settings["seed"]).permutation(np.flatnonzero(rows.weights))
    tokens = Tokens(
        np.full(size, NOBODY, np.int32),
        np.where(rows.weights > 0, np.inf, -np.inf),
        np.zeros(capacity, np.int32),
        np.zeros(REMEMBERED_RULES, np.uint64),
        order.astype(np.int32),
    )
    scores, votes = np.zeros((2, classes, size), np.float32)
    tally = Tally(np.zeros(size, np.float32), scores, votes, np.zeros(classes))
    arena = Arena(rows, grammar, options, tokens, room_for_firing(rows), tally)
    stream = streams(settings["seed"], 1)[0]
    history = run_generations(
        lambda history: evolve(arena, rules, best, stream, history),
        settings["generations"],
        context.progress,
    )
    return best, history


def _no_rules(capacity: int, term_count: int) -> Rules:
    return Rules(
        np.zeros((capacity, term_count), bool),
        np.zeros(capacity, np.int32),
        np.zeros(capacity, bool),
        np.zeros(capacity),
        np.zeros(capacity, np.float32),
        np.zeros(1, np.int32),
        np.full(1, np.inf),
    )


def _antecedent(rule: Terms, inputs: dict[int, list[int]]) -> Antecedent:
    conditions, start = [], 0
    for index, terms in inputs.items():
        if chosen := tuple(compress(terms, rule[start : start + len(terms)])):
            conditions.append(Condition(index, chosen))
        start += len(terms)
    return tuple(conditions)
