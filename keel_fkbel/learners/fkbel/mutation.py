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
from keel_fkbel.learners.fkbel.trials import conclude_one, judge, try_rules
from keel_fkbel.learners.randomness import Stream, below, uniform


@outline
def mutate(
    words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, stream: Stream
) -> None:
    rules = bench.rules
    count, slot, old = rule_count(rules.weights), free_slot(rules.weights), -1
    if not count or uniform(stream) < plan.knobs[9]:
        _new_rule(words, data, plan, bench, slot, stream)
    else:
        old = nth_rule(rules.weights, below(stream, count))
        if not plan.newton and plan.rule_weight == FITTED and uniform(stream) < 0.3:
            start_trial(bench.current, bench.trial)
            bench.trial.weights[old] = min(rules.weights[old] * 4 ** (uniform(stream) - 0.5), 1.0)
            judge(words, data, plan, bench)
            return
        if uniform(stream) < plan.knobs[10]:
            slot = -1
        elif not _vary_rule(words, data, plan, bench, slot, old, stream):
            return
        elif plan.newton and uniform(stream) < plan.knobs[11]:
            old = -1  # the variant may earn a place beside its original
    try_rules(words, data, plan, bench, slot, old, stream)


@outline
def _new_rule(
    words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, slot: int, stream: Stream
) -> None:
    bench.rules.lengths[slot] = 0
    if plan.mutation == Mutation.RANDOM.value:
        row = below(stream, len(data.row_weights))
        for _ in range(1 + below(stream, bench.rules.variables.shape[1])):
            _add_random_condition(words, data, bench, slot, row, stream)
        return
    row, conclusion = worst_fitted(bench.current.residuals, stream)
    conclude_one(bench, slot, conclusion, 1.0)
    if len(data.targets) > 2 and uniform(stream) < plan.knobs[19]:
        conclude_one(bench, slot, below(stream, len(data.targets)), -1.0)
        row = -1
    if uniform(stream) < plan.knobs[12]:
        return
    # A blind first condition lets growth see an interaction that neither variable shows alone.
    if row >= 0 and uniform(stream) < plan.knobs[13]:
        _add_random_condition(words, data, bench, slot, row, stream)
    grow(
        words, data, plan, bench, slot, NONE, row if uniform(stream) < plan.knobs[14] else -1, stream
    )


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
    place, choice = below(stream, length), uniform(stream)
    if length and choice < plan.knobs[15]:
        return _flip_term(words, plan, bench, slot, place, stream)
    if length and choice < plan.knobs[16]:
        drop_condition(rules, slot, place)
        return True
    if length and (choice < plan.knobs[17] or length == rules.variables.shape[1]):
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
