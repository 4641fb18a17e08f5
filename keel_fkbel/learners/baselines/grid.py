"""The baselines' data base: evenly spaced triangles, and a nominal's own values."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from keel_fkbel.dataset import Attribute, Dataset, Floats
from keel_fkbel.fuzzy.inference import Engine
from keel_fkbel.fuzzy.rules import Condition, Reasoning, Rule
from keel_fkbel.fuzzy.variables import Variable, strong_partition


def even_variables(dataset: Dataset, label_counts: Sequence[int]) -> tuple[Variable, ...]:
    """A variable for each input. A numeric one gets a partition for each count of labels."""
    return tuple(
        _variable(attribute, column[~np.isnan(column)], label_counts)
        for attribute, column in zip(dataset.inputs, dataset.values.T, strict=True)
    )


def usable_terms(variable: Variable) -> list[int]:
    """The terms that rules may use: none, unless there are two to tell rows apart."""
    terms = sorted(set(range(len(variable.term_names))) - set(variable.unseen))
    return terms if len(terms) > 1 else []


def label_degrees(variable: Variable, column: Floats) -> Floats:
    """[rows, labels]"""
    rules = [Rule((Condition(0, (term,)),), (1.0,)) for term in range(len(variable.labels))]
    return Engine([variable], rules, Reasoning(), 1).degrees(column[:, None])


def _variable(attribute: Attribute, known: Floats, label_counts: Sequence[int]) -> Variable:
    if attribute.is_nominal:
        unseen = np.setdiff1d(np.arange(len(attribute.values)), known)
        return Variable(attribute, unseen=tuple(unseen.tolist()))
    without_range = Variable(attribute, strong_partition([]))
    if not len(known):
        return without_range
    declared = attribute.bounds is not None and np.isfinite(attribute.bounds).all()
    ends = np.array(attribute.bounds if declared else (known.min(), known.max()), float)
    labels = []
    for count in label_counts:
        # Halved, so that the widest range does not overflow.
        peaks = 2 * np.linspace(ends[0] / 2, ends[1] / 2, count)
        if not (peaks[1:] > peaks[:-1]).all():
            return without_range
        suffix = f"_of_{count}" if len(label_counts) > 1 else ""
        for label in strong_partition(list(pairwise(peaks))):
            labels.append(replace(label, name=label.name + suffix))
    return Variable(attribute, tuple(labels))
