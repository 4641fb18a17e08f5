"""Chi's method with rule weights: each training row proposes the rule that fits it best."""

from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Dataset, Floats, Integers
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Condition, Reasoning
from keel_fkbel.fuzzy.variables import Variable
from keel_fkbel.learners.baselines.grid import even_variables, label_degrees, usable_terms
from keel_fkbel.learners.baselines.methods import CHI_REASONING, CHI_T_NORMS, RULE_WEIGHTS
from keel_fkbel.learners.baselines.weighing import class_sums, with_rules, without_rules
from keel_fkbel.learners.method import FitContext
from keel_fkbel.parameters import Settings

NO_TERM = -1


def learn(dataset: Dataset, settings: Settings, context: FitContext) -> KnowledgeBase:
    # Every rule tests every input, so a missing value that matched nothing would stop them all.
    variables = tuple(
        replace(variable, missing_degrees=(1.0,) * len(variable.term_names))
        for variable in even_variables(dataset, [settings["labels"]])
    )
    reasoning = Reasoning(
        CHI_T_NORMS[settings["t_norm"]], aggregation=CHI_REASONING[settings["reasoning"]]
    )
    base = without_rules(dataset, variables, reasoning)

    best_terms = np.empty(dataset.values.shape, np.int32)
    for index, variable in enumerate(variables):
        best_terms[:, index] = _best_terms(variable, dataset.values[:, index])
    cells: dict[tuple[int, ...], int] = {}
    cell_of_row = [cells.setdefault(tuple(row.tolist()), len(cells)) for row in best_terms]
    conditions = [
        [Condition(index, (term,)) for term in range(len(variable.term_names))]
        for index, variable in enumerate(variables)
    ]
    antecedents = [
        tuple(conditions[index][term] for index, term in enumerate(cell) if term != NO_TERM)
        for cell in cells
    ]

    sums = class_sums(base, antecedents, dataset, context.progress)
    proposed = np.zeros(sums.shape, bool)
    proposed[cell_of_row, dataset.classes] = True
    conclusions = np.where(proposed, sums, -1).argmax(axis=1)
    return with_rules(base, antecedents, conclusions, sums, RULE_WEIGHTS[settings["rule_weight"]])


def _best_terms(variable: Variable, column: Floats) -> Integers:
    """[rows] the term that each value belongs to most, the lower on a tie."""
    if not usable_terms(variable):
        return np.full(len(column), NO_TERM, np.int32)
    nominal = variable.attribute.is_nominal
    terms = column if nominal else label_degrees(variable, column).argmax(axis=1)
    return np.where(np.isnan(column), NO_TERM, terms).astype(np.int32)
