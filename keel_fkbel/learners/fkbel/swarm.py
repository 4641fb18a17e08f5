"""Particle displacement: each individual's labels are a particle of the swarm."""

from keel_fkbel.compiled import outline, step
from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.operators import ZERO, fill
from keel_fkbel.learners.fkbel.matching import centre, match, place_labels
from keel_fkbel.learners.fkbel.newton import start_trial
from keel_fkbel.learners.fkbel.state import (
    Plan,
    TrainingData,
    Vocabulary,
    Workbench,
    nth_rule,
    place_of,
    rule_count,
)
from keel_fkbel.learners.fkbel.trials import fire, judge
from keel_fkbel.learners.operators.vectors import copy
from keel_fkbel.learners.randomness import Stream, below, uniform

REACH = 2.0  # the furthest displacement, in gaps between base centres
NARROWEST = 0.2  # the least gap between two centres, as a share of their base gap
# Noise lets a swarm at rest move; without a gradient it is all that explores.
FINE_NOISE, BLIND_NOISE = 0.02, 0.4


@outline
def displace(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    positions: Floats,
    velocities: Floats,
    swarm_best: Floats,
    stream: Stream,
) -> None:
    """Fly along one variable that a rule uses. A fitter position becomes the labels."""
    rules = bench.rules
    slot = nth_rule(rules.weights, below(stream, rule_count(rules.weights)))
    if slot < 0 or not rules.lengths[slot]:
        return
    variable = rules.variables[slot, below(stream, rules.lengths[slot])]
    if words.units[variable, 0] == 0:
        return
    downhill, best = bench.scratch.numbers[2], bench.scratch.numbers[3]
    labels = bench.displacements[variable]
    position, velocity = positions[variable], velocities[variable]
    fill(downhill, 0.0)
    if plan.newton:
        _find_downhill(words, data, plan, bench, variable, downhill, best)
    stride, noise = 0.3 + uniform(stream), FINE_NOISE if plan.newton else BLIND_NOISE
    for label in range(words.label_count[variable]):
        velocity[label] = (
            plan.inertia * velocity[label]
            + plan.personal_memory * uniform(stream) * (labels[label] - position[label])
            + plan.swarm_memory * uniform(stream) * (swarm_best[variable, label] - position[label])
            + stride * min(max(downhill[label], -0.5), 0.5)
            + noise * (uniform(stream) - 0.5)
        )
        position[label] = min(max(position[label] + velocity[label], -REACH), REACH)
    keep_order(words, positions, variable)
    copy(labels, best[: len(labels)])
    _move_labels(words, data, plan, bench, variable, position)
    start_trial(bench.current, bench.trial)
    if not judge(words, data, plan, bench):
        _move_labels(words, data, plan, bench, variable, best)


@step
def keep_order(words: Vocabulary, displacements: Floats, variable: int) -> None:
    """Push apart centres that came too close, so that labels never cross."""
    base, units = words.base_centres[variable], words.units[variable]
    for sweep in range(4):
        for upper in range(1, words.label_count[variable]):
            gap = centre(words, displacements, variable, upper)
            gap -= centre(words, displacements, variable, upper - 1)
            lack = max(NARROWEST * (base[upper] - base[upper - 1]) - gap, 0.0)
            # The last sweep pushes only upwards, which cannot undo an earlier gap.
            downwards = 0.5 if sweep < 3 else 0.0
            displacements[variable, upper - 1] -= downwards * lack / units[upper - 1]
            displacements[variable, upper] += (1 - downwards) * lack / units[upper]


@step
def _move_labels(
    words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, variable: int, to: Floats
) -> None:
    copy(to, bench.displacements[variable])
    place_labels(words, plan, bench, variable)
    for slot in range(len(bench.rules.weights)):
        if bench.rules.weights[slot] > 0 and place_of(bench.rules, slot, variable) >= 0:
            fire(words, data, plan, bench, slot)


@step
def _find_downhill(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    variable: int,
    steps: Floats,
    curves: Floats,
) -> None:
    """Newton's step for each centre on its own, taking the t-norm for a product."""
    rules, lines, codes = bench.rules, bench.scratch.lines, data.codes[variable]
    first, end = words.bin_start[variable], words.bin_start[variable + 1] - 1
    labels, units = words.label_count[variable], words.units[variable]
    for label in range(labels):
        steps[label] = -2 * plan.displacement_cost * bench.displacements[variable, label]
        curves[label] = 2 * plan.displacement_cost + 1e-3
    bin_pulls = bench.scratch.bins[1, : end - first + 1]
    bin_curves = bench.scratch.bins[2, : end - first + 1]
    for slot in range(len(rules.weights)):
        place = place_of(rules, slot, variable)
        if rules.weights[slot] <= 0 or place < 0:
            continue
        conclusion, rest = rules.conclusions[slot], lines[2]
        match(words, data, plan, bench, slot, place, rest)
        residuals, own = bench.current.residuals[conclusion], bench.curvature.own[conclusion]
        fill(bin_pulls, ZERO)
        fill(bin_curves, ZERO)
        for row in range(len(rest)):
            bin_pulls[codes[row]] += rest[row] * residuals[row]
            bin_curves[codes[row]] += rest[row] * rest[row] * own[row]
        terms = rules.terms[slot, place]
        for lower in range(labels - 1):
            if terms[lower] == terms[lower + 1]:
                continue
            gap = centre(words, bench.displacements, variable, lower + 1)
            gap -= centre(words, bench.displacements, variable, lower)
            slope = 1 - 2 * plan.flat_top
            rate = rules.weights[slot] / (gap * slope) * (1 if terms[lower] else -1)
            rising = bench.membership[lower + 1, first:end]
            falling = bench.membership[lower, first:end]
            for index in range(len(rising)):
                if rising[index] > 0 and falling[index] > 0:
                    along = plan.flat_top + slope * rising[index]
                    for label, part in ((lower, 1 - along), (lower + 1, along)):
                        change = rate * part * units[label]
                        steps[label] += change * bin_pulls[index]
                        curves[label] += change * change * bin_curves[index]
    for label in range(labels):
        steps[label] /= curves[label]
