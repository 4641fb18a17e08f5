"""Mutation: one change to the rules, kept if it makes the individual fitter."""

from keel_fkbel.compiled import outline, step
from keel_fkbel.fuzzy.operators import fill
from keel_fkbel.learners.fkbel.growth import grow, worst_fitted
from keel_fkbel.learners.fkbel.kinds import FITTED, ConditionForm, Mutation
from keel_fkbel.learners.fkbel.newton import start_trial
from keel_fkbel.learners.fkbel.state import (
    NONE,
    Plan,
    TrainingData,
    Vocabulary,
    Workbench,
    copy_rule,
    drop_condition,
    free_slot,
    nth_rule,
    place_of,
    rule_count,
)
from keel_fkbel.learners.fkbel.trials import judge, try_rules
from keel_fkbel.learners.randomness import Stream, below, uniform

# How often each kind of change is tried. Each share is of the cases that reach its test.
NEW_RULE, DROP_RULE, REWEIGH, KEEP_ORIGINAL = 0.4, 0.1, 0.3, 0.3
NO_CONDITIONS, BLIND_START, COVER_SEED = 0.05, 0.15, 0.5
FLIP_TERM, DROP_CONDITION, REGROW_CONDITION = 0.3, 0.15, 0.65
MOST_SHORTENED = 32  # rules in one pruning, or its time would grow with their square


@outline
def mutate(
    words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, stream: Stream
) -> None:
    rules = bench.rules
    count, slot, old = rule_count(rules.weights), free_slot(rules.weights), NONE
    if not count or uniform(stream) < NEW_RULE:
        _new_rule(words, data, plan, bench, slot, stream)
    else:
        old = nth_rule(rules.weights, below(stream, count))
        if not plan.newton and plan.rule_weight == FITTED and uniform(stream) < REWEIGH:
            start_trial(bench.current, bench.trial)
            bench.trial.weights[old] = min(rules.weights[old] * 4 ** (uniform(stream) - 0.5), 1.0)
            judge(words, data, plan, bench)
            return
        if uniform(stream) < DROP_RULE:
            slot = NONE
        elif not _vary_rule(words, data, plan, bench, slot, old, stream):
            return
        elif plan.newton and uniform(stream) < KEEP_ORIGINAL:
            old = NONE  # the variant may earn a place beside its original
    try_rules(words, data, plan, bench, slot, old, stream)


@outline
def prune(
    words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, stream: Stream
) -> None:
    """Try each rule without itself, and without each of its conditions."""
    rules = bench.rules
    count = rule_count(rules.weights)
    for old in range(len(rules.weights)):
        shortens = uniform(stream) * count < MOST_SHORTENED
        for place in range(-1, rules.lengths[old] if shortens else 0):
            if rules.weights[old] <= 0:
                break
            slot = NONE
            if place >= 0:
                slot = free_slot(rules.weights)
                copy_rule(rules, old, rules, slot)
                drop_condition(rules, slot, place)
            try_rules(words, data, plan, bench, slot, old, stream)


@outline
def _new_rule(
    words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, slot: int, stream: Stream
) -> None:
    rules = bench.rules
    rules.lengths[slot] = 0
    if plan.mutation == Mutation.RANDOM.value:
        row, conclusion = below(stream, len(data.row_weights)), 0
        while data.row_weights[row] == 0:
            row = below(stream, len(data.row_weights))
        for index in range(len(data.targets)):
            if data.targets[index, row] > data.targets[conclusion, row]:
                conclusion = index
        blind = below(stream, rules.variables.shape[1] + 1)
    else:
        row, conclusion = worst_fitted(bench.current.residuals, stream)
        # A blind first condition lets growth see an interaction that no variable shows alone.
        blind = int(uniform(stream) < BLIND_START)
    rules.conclusions[slot] = conclusion
    fill(rules.degrees[slot], 0.0)
    rules.degrees[slot, conclusion] = 1
    for _ in range(blind):
        _add_random_condition(words, data, bench, slot, row, stream)
    if plan.mutation == Mutation.GUIDED.value and uniform(stream) >= NO_CONDITIONS:
        seed_row = row if uniform(stream) < COVER_SEED else NONE
        grow(words, data, plan, bench, slot, NONE, seed_row, stream)


@outline
def _vary_rule(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    slot: int,
    old: int,
    stream: Stream,
) -> bool:
    """Put a variant of the old rule in the slot; say if there is one to try."""
    rules = bench.rules
    copy_rule(rules, old, rules, slot)
    length = rules.lengths[slot]
    place = below(stream, length)
    if length and uniform(stream) < FLIP_TERM:
        return _flip_term(words, plan, bench, slot, place, stream)
    if length and uniform(stream) < DROP_CONDITION:
        drop_condition(rules, slot, place)
        return True
    if length and (uniform(stream) < REGROW_CONDITION or length == rules.variables.shape[1]):
        drop_condition(rules, slot, place)
    if plan.mutation == Mutation.RANDOM.value:
        row = below(stream, len(data.row_weights))
        _add_random_condition(words, data, bench, slot, row, stream)
        return True
    return grow(words, data, plan, bench, slot, old, NONE, stream) or rules.lengths[slot] < length


@step
def _flip_term(
    words: Vocabulary, plan: Plan, bench: Workbench, slot: int, place: int, stream: Stream
) -> bool:
    """Widen or narrow a condition by one term."""
    variable = bench.rules.variables[slot, place]
    terms = bench.rules.terms[slot, place, : words.term_count[variable]]
    for _ in range(8):
        flipped = below(stream, len(terms))
        terms[flipped] = not terms[flipped]
        chosen = runs = 0
        for term in range(len(terms)):
            chosen += terms[term]
            runs += (
                term < words.label_count[variable]
                and terms[term]
                and not (term and terms[term - 1])
            )
        if 0 < chosen < len(terms) and (
            runs < 2 or plan.condition_form == ConditionForm.ANY_UNION.value
        ):
            return True
        terms[flipped] = not terms[flipped]
    return False


@step
def _add_random_condition(
    words: Vocabulary, data: TrainingData, bench: Workbench, slot: int, row: int, stream: Stream
) -> None:
    """Add a condition that is true of the row, on a variable drawn at random."""
    rules, variable = bench.rules, below(stream, len(words.term_count))
    if place_of(rules, slot, variable) >= 0:
        return
    place, code = rules.lengths[slot], data.codes[variable, row]
    terms, labels = rules.terms[slot, place], words.label_count[variable]
    fill(terms, False)
    nearest = min(int(code), words.term_count[variable] - 1)
    if labels:
        degrees, nearest = bench.membership[:, words.bin_start[variable] + code], 0
        for term in range(words.term_count[variable]):
            nearest = term if degrees[term] > degrees[nearest] else nearest
        if nearest < labels and uniform(stream) < 0.7:
            fill(terms[:nearest] if 2 * nearest < labels else terms[nearest:labels], True)
    terms[nearest] = True
    rules.variables[slot, place] = variable
    rules.lengths[slot] += 1
