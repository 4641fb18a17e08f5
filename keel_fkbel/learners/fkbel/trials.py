"""Judging one change to the individual on the bench: it stays only if the fitness improves."""

from keel_fkbel.compiled import outline, step
from keel_fkbel.learners.fkbel.fitness import adopt, evaluate, rule_cost
from keel_fkbel.learners.fkbel.kinds import FITTED, Consequent
from keel_fkbel.learners.fkbel.matching import match
from keel_fkbel.learners.fkbel.newton import (
    exclude,
    exclude_negatives,
    include,
    newton_step,
    saliency,
    start_trial,
)
from keel_fkbel.learners.fkbel.state import (
    NONE,
    Plan,
    TrainingData,
    Vocabulary,
    Workbench,
    nth_rule,
    rule_count,
)
from keel_fkbel.learners.operators.certainty import certainty, heaviest
from keel_fkbel.learners.operators.kinds import RuleWeight
from keel_fkbel.learners.operators.vectors import dot
from keel_fkbel.learners.randomness import Stream, below

NOISE = 1e-5  # of the fitness: float32 sums differ by this much without being better
OPTIMISM = 1.5  # weights often gain more than Newton's model foresees
SLACK = 0.1  # a foreseen loss, in conditions, that still deserves a real trial


@step
def fire(words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench, slot: int) -> None:
    """Match a rule against the rows and, unless Newton's method weighs it, set its consequent."""
    match(words, data, plan, bench, slot, NONE, bench.firing[slot])
    if not plan.newton:
        conclude(data, plan, bench, slot)


@step
def conclude(data: TrainingData, plan: Plan, bench: Workbench, slot: int) -> None:
    """Give a rule the class that it fires on most, and its certainty."""
    degrees = bench.rules.degrees[slot]
    sums = bench.scratch.numbers[0, : len(degrees)]
    for index in range(len(sums)):
        sums[index] = dot(bench.firing[slot], data.targets[index])
    conclusion = heaviest(sums)
    bench.rules.conclusions[slot] = conclusion
    kind = RuleWeight.CERTAINTY_FACTOR.value if plan.rule_weight == FITTED else plan.rule_weight
    for index in range(len(sums)):
        concluded = index == conclusion or plan.consequent == Consequent.DEGREE_PER_CLASS.value
        degrees[index] = max(certainty(kind, sums, index), 0.0) if concluded else 0.0


@step
def try_rules(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    added: int,
    dropped: int,
    stream: Stream,
) -> bool:
    """Try adding the rule in one slot and dropping the one in another. -1 stands for none."""
    trial = bench.trial
    start_trial(bench.current, trial)
    if added >= 0:
        fire(words, data, plan, bench, added)
    if plan.newton:
        if not _promising(words, plan, bench, added, dropped):
            return False
    else:
        if dropped < 0 and rule_count(trial.weights) >= plan.max_rules:
            dropped = nth_rule(trial.weights, below(stream, plan.max_rules))
        if added >= 0:
            trial.weights[added] = trial.weights[dropped] if dropped >= 0 else 1.0
        if dropped >= 0:
            trial.weights[dropped] = 0
    return judge(words, data, plan, bench)


@step
def judge(words: Vocabulary, data: TrainingData, plan: Plan, bench: Workbench) -> bool:
    """Adopt the trial if it is fitter, or becomes so within a few steps of its weights."""
    trial, numbers = bench.trial, bench.scratch.numbers
    to_beat = bench.current.fitness[0] * (1 - NOISE)
    for _ in range(3):
        shortfall = evaluate(words, data, plan, bench, trial) - to_beat
        if shortfall < 0:
            adopt(trial, bench.current)
            return True
        if not plan.newton or newton_step(trial, 1.0, numbers) * OPTIMISM < shortfall:
            break
        exclude_negatives(trial, numbers[0])
    return False


@outline
def _promising(words: Vocabulary, plan: Plan, bench: Workbench, added: int, dropped: int) -> bool:
    """Set the trial's weights by the quadratic model, and say if that foresees a gain."""
    rules, current, trial = bench.rules, bench.current, bench.trial
    numbers, gain = bench.scratch.numbers, 0.0
    if added >= 0:
        include(plan, bench, trial.inverse, added)
        residuals = current.residuals[rules.conclusions[added]]
        trial.gradient[added] = dot(bench.firing[added], residuals)
        gain -= rule_cost(words, plan, rules, added)
    gain += newton_step(trial, 1.0, numbers)
    if added >= 0 and trial.weights[added] <= 0:
        return False
    if dropped < 0:
        dropped = _displaced(words, plan, bench, added)
    if dropped >= 0:
        gain += rule_cost(words, plan, rules, dropped) - saliency(trial, dropped)
        exclude(trial, dropped, numbers[0])
    exclude_negatives(trial, numbers[0])
    return dropped != added and gain > -SLACK * plan.condition_cost


@step
def _displaced(words: Vocabulary, plan: Plan, bench: Workbench, added: int) -> int:
    """The rule that a newcomer makes redundant, or must push out of a full base; else -1."""
    current, trial = bench.current, bench.trial
    full = rule_count(current.weights) >= plan.max_rules
    weakest, best_saving = -1, -1e300 if full else 0.0
    for slot in range(len(current.weights)):
        if current.weights[slot] > 0:
            worth = saliency(trial, slot)
            saving = rule_cost(words, plan, bench.rules, slot) - worth
            # The model underrates a rule that fits its rows perfectly, so require a real fall.
            if saving > best_saving and (full or worth < 0.7 * saliency(current, slot)):
                weakest, best_saving = slot, saving
    return weakest
