"""Rule weights from the training rows that a rule fires on."""

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats
from keel_fkbel.learners.operators.kinds import RuleWeight


@step
def certainty(kind: int, class_sums: Floats, conclusion: int) -> float:
    """The weight of a rule whose firing, summed over each class's rows, is `class_sums`.

    It is 0 if the rule fires on no row. The penalised forms can be negative, down to -1.
    """
    own, others = float(class_sums[conclusion]), 0.0
    for index in range(len(class_sums)):
        if index != conclusion:
            others += class_sums[index]
    if own + others <= 0:
        return 0.0
    if kind == RuleWeight.NONE.value:
        return 1.0
    if kind == RuleWeight.CERTAINTY_FACTOR.value:
        return own / (own + others)
    if kind == RuleWeight.PENALIZED_CERTAINTY_FACTOR.value:
        return (own - others) / (own + others)
    return (own - others / max(len(class_sums) - 1, 1)) / (own + others)


@step
def heaviest(class_sums: Floats) -> int:
    """The class that a rule fires on most, the first on a tie."""
    best = 0
    for index in range(1, len(class_sums)):
        if class_sums[index] > class_sums[best]:
            best = index
    return best
