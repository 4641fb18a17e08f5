"""Growing a rule towards the rows that are badly fitted.

A rule with firing f would earn about G² / 2H, where G sums f times the residual and H sums f²
times the curvature. One histogram of both gives that for every condition on a variable.
"""

import numpy as np

from keel_fkbel.compiled import outline, step, vector_step
from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.operators import ZERO, fill
from keel_fkbel.learners.fkbel.fitness import subset_cost
from keel_fkbel.learners.fkbel.matching import match, tabulate
from keel_fkbel.learners.fkbel.state import (
    NONE,
    Codes,
    Flags,
    Plan,
    Scratch,
    Singles,
    TrainingData,
    Vocabulary,
    Workbench,
    place_of,
)
from keel_fkbel.learners.fkbel.vectors import dot3, single
from keel_fkbel.learners.operators.vectors import copy, dot
from keel_fkbel.learners.randomness import Stream, below, uniform

MOST_TRIED = 24  # variables looked at for one condition
SAMPLED_ROWS = 1000
ROWS_PER_BIN = 15  # or a nominal with many values would go unseen
SEED_DRAWS = 48


@step
def grow(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    slot: int,
    replaced: int,
    seed_row: int,
    stream: Stream,
) -> bool:
    """Add conditions to the rule in `slot` while they pay, and say if any did.

    It is meant to take the place of `replaced`, or to cover `seed_row`; -1 stands for none.
    """
    rules, scratch = bench.rules, bench.scratch
    match(words, data, plan, bench, slot, NONE, bench.firing[slot])
    count = _gather(data, plan, bench, slot, replaced, stream)
    length, variables = rules.lengths[slot], len(words.term_count)
    patience = 0.3 + 0.7 * uniform(stream)  # G² / 2H is rough, so ask less than the full cost
    tried = min(variables, max((variables + 1) // 2, 3), MOST_TRIED)
    while rules.lengths[slot] < rules.variables.shape[1] and count:
        place, chosen = rules.lengths[slot], NONE
        best = _gain(plan, _total(scratch.lines[0, :count]), _total(scratch.lines[1, :count]))
        best += patience * plan.condition_cost if place else 0.0
        wanted = tried
        for variable in range(variables):
            if uniform(stream) * (variables - variable) >= wanted:
                continue
            wanted -= 1
            if place_of(rules, slot, variable) < 0:
                _count_bins(words, data, scratch, variable, count)
                seed_bin = int(data.codes[variable, seed_row]) if seed_row >= 0 else NONE
                gain = _best_terms(words, plan, bench, variable, seed_bin)
                if gain > best:
                    best, chosen = gain, variable
                    copy(scratch.flags, rules.terms[slot, place])
        if chosen < 0:
            break
        rules.variables[slot, place] = chosen
        rules.lengths[slot] += 1
        table = scratch.bins[0]
        tabulate(words, plan.t_conorm, bench.membership, chosen, rules.terms[slot, place], table)
        count = _narrow(scratch, data.codes[chosen], table, count)
    return rules.lengths[slot] > length


@step
def worst_fitted(residuals: Singles, stream: Stream) -> tuple[int, int]:
    """A row and a class, drawn in proportion to how far the class's score falls short there."""
    seed_row, conclusion, total = 0, 0, 0.0
    for _ in range(SEED_DRAWS):
        row = below(stream, residuals.shape[1])
        for index in range(len(residuals)):
            if residuals[index, row] > 0:
                total += residuals[index, row]
                if uniform(stream) * total <= residuals[index, row]:
                    seed_row, conclusion = row, index
    return seed_row, conclusion


@step
def _gather(
    data: TrainingData, plan: Plan, bench: Workbench, slot: int, replaced: int, stream: Stream
) -> int:
    """List the rows that matter to the rule, with their parts of G and H; return how many.

    Rows that are fitted well say little each, so a sample stands for them.
    """
    conclusion, scratch = bench.rules.conclusions[slot], bench.scratch
    residuals, own = bench.current.residuals[conclusion], bench.curvature.own[conclusion]
    firing, old = bench.firing[slot], bench.firing[replaced]
    old_weight = single(bench.rules.weights[replaced] if replaced >= 0 and plan.newton else 0)
    pulls, curves, chances = scratch.lines[0], scratch.lines[1], scratch.lines[2]
    for row in range(len(firing)):
        pulls[row] = (residuals[row] + old_weight * old[row] * own[row]) * firing[row]
        curves[row] = own[row] * firing[row] * firing[row]
        chances[row] = abs(pulls[row]) + curves[row]
    wanted = max(SAMPLED_ROWS, len(firing) // 16, ROWS_PER_BIN * scratch.bins.shape[1])
    sharpness = single(wanted / (_total(chances) + 1e-20))
    for row in range(len(firing)):
        chance = chances[row] * sharpness
        chances[row] = chance if chance < single(1) else single(1)
        pulls[row] /= chances[row] + single(1e-20)
        curves[row] /= chances[row] + single(1e-20)
    count, drawn = np.uint64(0), uniform(stream)
    for row in range(len(firing)):
        drawn += chances[row]
        scratch.rows[count], pulls[count], curves[count] = row, pulls[row], curves[row]
        count = min(np.uint64(drawn), np.uint64(row + 1))
    return int(np.int64(count))


@step
def _narrow(scratch: Scratch, codes: Codes, table: Singles, count: int) -> int:
    rows, pulls, curves, kept = scratch.rows, scratch.lines[0], scratch.lines[1], np.uint64(0)
    for index in range(count):
        degree = table[codes[rows[index]]]
        rows[kept], pulls[kept] = rows[index], pulls[index] * degree
        curves[kept] = curves[index] * degree * degree
        kept += np.uint64(degree > 0)
    return int(np.int64(kept))


@step
def _count_bins(
    words: Vocabulary, data: TrainingData, scratch: Scratch, variable: int, count: int
) -> None:
    size = words.bin_start[variable + 1] - words.bin_start[variable]
    pulls, curves, codes = scratch.bins[1, :size], scratch.bins[2, :size], data.codes[variable]
    fill(pulls, ZERO)
    fill(curves, ZERO)
    row_pulls, row_curves = scratch.lines[0], scratch.lines[1]
    for index in range(count):
        code = codes[scratch.rows[index]]
        pulls[code] += row_pulls[index]
        curves[code] += row_curves[index]


@outline
def _best_terms(
    words: Vocabulary, plan: Plan, bench: Workbench, variable: int, seed_bin: int
) -> float:
    """Mark the best condition on the counted variable in the scratch flags; return its gain."""
    first, end = words.bin_start[variable], words.bin_start[variable + 1]
    scratch, labels = bench.scratch, words.label_count[variable]
    pulls, curves = scratch.bins[1, : end - first], scratch.bins[2, : end - first]
    chosen = scratch.flags[: words.term_count[variable]]
    fill(chosen, False)
    if not labels:
        return _best_values(plan, pulls, curves, words.bin_share[first:end], chosen, scratch)
    sums, seed_label = scratch.numbers, NONE
    for term in range(len(chosen)):
        degrees = bench.membership[term, first:end]
        sums[0, term] = dot(degrees, pulls)
        sums[1, term] = dot3(degrees, degrees, curves)
        sums[2, term] = dot3(degrees, bench.membership[term - 1, first:end], curves) if term else 0
        if seed_bin >= 0 and term < labels and degrees[seed_bin] >= 0.5:
            seed_label = term
    return _best_run(plan, sums, labels, seed_label, chosen)


@step
def _best_run(plan: Plan, sums: Floats, labels: int, seed_label: int, chosen: Flags) -> float:
    """The best run of neighbouring labels, with Missing if that is a term and helps."""
    has_missing = len(chosen) > labels
    missing_pull = sums[0, labels] if has_missing else 0.0
    missing_curve = sums[1, labels] if has_missing else 0.0
    best, start, stop, or_missing = _gain(plan, missing_pull, missing_curve), 0, 0, has_missing
    for low in range(labels if seed_label < 0 else seed_label + 1):
        pull = curve = 0.0
        for high in range(low, labels):
            pull += sums[0, high]
            curve += sums[1, high] + (2 * sums[2, high] if high > low else 0.0)
            for joined in range(1 + has_missing):
                gain = _gain(plan, pull + joined * missing_pull, curve + joined * missing_curve)
                if gain > best and high >= seed_label and high - low + 1 + joined < len(chosen):
                    best, start, stop, or_missing = gain, low, high + 1, joined == 1
    fill(chosen[start:stop], True)
    if or_missing:
        chosen[labels] = True
    return best


@step
def _best_values(
    plan: Plan, pulls: Singles, curves: Singles, shares: Singles, chosen: Flags, scratch: Scratch
) -> float:
    """The best subset of a nominal's values: those whose own best weight passes a threshold."""
    count, ratios = len(chosen), scratch.numbers[0]
    high = 0.0
    for term in range(count):
        ratios[term] = pulls[term] / (curves[term] + 2 * plan.shrinkage + 1e-3)
        high = max(high, ratios[term])
    best, best_threshold, steps = 0.0, np.inf, min(count, 16)
    for attempt in range(steps):
        threshold = ratios[attempt] if count == steps else high * attempt / steps
        pull = curve = share = 0.0
        size = 0
        for term in range(count):
            if ratios[term] >= threshold:
                pull, curve, share = pull + pulls[term], curve + curves[term], share + shares[term]
                size += 1
        gain = _gain(plan, pull + share * pulls[-1], curve + share * share * curves[-1])
        if gain > best and 0 < size < count:
            gain -= subset_cost(count, size)
            if gain > best:
                best, best_threshold = gain, threshold
    for term in range(count):
        chosen[term] = ratios[term] >= best_threshold
    return best


@step
def _gain(plan: Plan, pull: float, curve: float) -> float:
    return 0.5 * pull * pull / (curve + 2 * plan.shrinkage + 1e-3) if pull > 0 else 0.0


@vector_step
def _total(values: Singles) -> float:
    total = ZERO
    for row in range(len(values)):
        total += values[row]
    return total
