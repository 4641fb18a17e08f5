"""Crossover: a child takes rules, and perhaps label positions, from a mate."""

from keel_fkbel.compiled import outline, step
from keel_fkbel.learners.fkbel.kinds import LabelCrossover, RuleCrossover
from keel_fkbel.learners.fkbel.state import (
    NONE,
    Plan,
    Population,
    Rules,
    TrainingData,
    Vocabulary,
    Workbench,
    copy_rule,
    free_slot,
    place_of,
    rule_count,
)
from keel_fkbel.learners.fkbel.swarm import REACH, keep_order
from keel_fkbel.learners.fkbel.trials import try_rules
from keel_fkbel.learners.operators.crossover import blx_alpha, crossover_mask, mmx
from keel_fkbel.learners.operators.kinds import Crossover
from keel_fkbel.learners.randomness import Stream, below, uniform

MOST_OFFERS = 24  # or the time would grow with the square of the rules
BLX_ALPHA = 0.5
MMX_PARENTS = 4


@outline
def pool_rules(
    words: Vocabulary,
    data: TrainingData,
    plan: Plan,
    bench: Workbench,
    parents: Rules,
    mate: int,
    stream: Stream,
) -> None:
    """Offer the child the mate's rules one by one: it keeps the best of both parents."""
    slots, offers = len(bench.rules.weights), 0
    first = below(stream, slots)
    for turn in range(slots):
        origin = mate * slots + (first + turn) % slots
        if offers == MOST_OFFERS:
            break
        if parents.weights[origin] > 0 and not _has_rule(words, bench.rules, parents, origin):
            offers += 1
            slot = free_slot(bench.rules.weights)
            copy_rule(parents, origin, bench.rules, slot)
            try_rules(words, data, plan, bench, slot, NONE, stream)


@step
def exchange_rules(plan: Plan, bench: Workbench, parents: Rules, mate: int, stream: Stream) -> None:
    """Take the mate's rules in place of the child's, in some slots or for some classes."""
    rules, by_class = bench.rules, plan.rule_crossover == RuleCrossover.CLASS_WISE.value
    slots, used = len(rules.weights), 0
    for slot in range(slots):
        if rules.weights[slot] > 0 or parents.weights[mate * slots + slot] > 0:
            used = slot + 1
    from_mate = bench.scratch.flags[: rules.degrees.shape[1] if by_class else used]
    crossover_mask(Crossover.UNIFORM.value if by_class else plan.rule_crossover, from_mate, stream)
    for slot in range(used):
        if from_mate[rules.conclusions[slot] if by_class else slot]:
            rules.weights[slot] = 0
    for place in range(used):
        origin = mate * slots + place
        taken = from_mate[parents.conclusions[origin] if by_class else place]
        if taken and parents.weights[origin] > 0 and rule_count(rules.weights) < plan.max_rules:
            slot = free_slot(rules.weights)
            copy_rule(parents, origin, rules, slot)
            rules.weights[slot] = parents.weights[origin]


@step
def blend_labels(
    words: Vocabulary, plan: Plan, bench: Workbench, parents: Population, mate: int, stream: Stream
) -> None:
    """Draw the displacements of some variables from around the parents'."""
    family = bench.scratch.numbers[0, :MMX_PARENTS]
    for variable in range(len(bench.displacements)):
        if words.units[variable, 0] == 0 or uniform(stream) < 0.5:
            continue
        for label in range(words.label_count[variable]):
            genes = parents.displacements[:, variable, label]
            own = bench.displacements[variable, label]
            if plan.label_crossover == LabelCrossover.BLX_ALPHA.value:
                gene = blx_alpha(own, genes[mate], BLX_ALPHA, -REACH, REACH, stream)
            else:
                family[0], family[1] = own, genes[mate]
                for index in range(2, len(family)):
                    family[index] = genes[below(stream, len(genes))]
                gene = mmx(family, -REACH, REACH, stream)
            bench.displacements[variable, label] = gene
        keep_order(words, bench.displacements, variable)


@step
def _has_rule(words: Vocabulary, rules: Rules, others: Rules, origin: int) -> bool:
    for slot in range(len(rules.weights)):
        same = rules.weights[slot] > 0 and rules.lengths[slot] == others.lengths[origin]
        same = same and rules.conclusions[slot] == others.conclusions[origin]
        for theirs in range(others.lengths[origin] if same else 0):
            variable = others.variables[origin, theirs]
            place = place_of(rules, slot, variable)
            same = same and place >= 0
            for term in range(words.term_count[variable] if same else 0):
                same = same and rules.terms[slot, place, term] == others.terms[origin, theirs, term]
        if same:
            return True
    return False
