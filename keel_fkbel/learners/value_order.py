"""Learning that does not depend on how a header lists the classes and nominal values.

A search meets values in their order and so finds other rules for another order. CSV declares
none: without this, one table would give one model as ARFF and another as CSV.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keel_fkbel.dataset import Attribute, Dataset
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Condition, Rule
from keel_fkbel.fuzzy.variables import Variable

Order = list[int]
"""The declared indices of the values that occur, sorted by their text."""


def learn_in_sorted_order(
    learn: Callable[[Dataset], KnowledgeBase], dataset: Dataset
) -> KnowledgeBase:
    """Learn from the sorted values that occur, and answer in the dataset's own terms."""
    class_order, orders = _order(dataset.target, dataset.classes), {}
    for column, attribute in enumerate(dataset.inputs):
        if attribute.is_nominal:
            order = _order(attribute, dataset.values[:, column])
            if order and order != list(range(len(attribute.values))):
                orders[column] = order
    inputs, values = list(dataset.inputs), dataset.values.copy("K") if orders else dataset.values
    for column, order in orders.items():
        known = ~np.isnan(values[:, column])
        inputs[column], values[known, column] = _sorted(
            inputs[column], values[known, column], order
        )
    target, classes = _sorted(dataset.target, dataset.classes, class_order)
    learnt = learn(
        replace(dataset, inputs=tuple(inputs), target=target, values=values, classes=classes)
    )

    def condition(learnt: Condition) -> Condition:
        order = orders.get(learnt.variable)
        return replace(learnt, terms=_declared(learnt.terms, order)) if order else learnt

    def rule(learnt: Rule) -> Rule:
        weights = _spread(learnt.weights, class_order, dataset.target)
        return replace(learnt, conditions=tuple(map(condition, learnt.conditions)), weights=weights)

    return replace(
        learnt,
        variables=tuple(
            _variable(each, dataset.inputs[column], orders[column]) if column in orders else each
            for column, each in enumerate(learnt.variables)
        ),
        target=dataset.target,
        rules=tuple(map(rule, learnt.rules)),
        fallback=_spread(learnt.fallback, class_order, dataset.target),
    )


def _order(attribute: Attribute, cells: NDArray[Any]) -> Order:
    occurring = np.flatnonzero(np.bincount(cells[cells >= 0].astype(np.intp)))
    return sorted(occurring.tolist(), key=attribute.values.__getitem__)


def _sorted(
    attribute: Attribute, cells: NDArray[Any], order: Order
) -> tuple[Attribute, NDArray[np.int32]]:
    places = np.zeros(len(attribute.values), np.int32)
    places[order] = range(len(order))
    values = tuple(attribute.values[index] for index in order)
    return replace(attribute, values=values), places[cells.astype(np.intp)]


def _variable(learnt: Variable, attribute: Attribute, order: Order) -> Variable:
    absent = set(range(len(attribute.values))).difference(order)
    degrees = learnt.missing_degrees
    return replace(
        learnt,
        attribute=attribute,
        missing_degrees=_spread(degrees, order, attribute) if degrees else (),
        unseen=tuple(sorted(absent.union(_declared(learnt.unseen, order)))),
    )


def _declared(places: tuple[int, ...], order: Order) -> tuple[int, ...]:
    return tuple(sorted(order[place] for place in places))


def _spread(figures: tuple[float, ...], order: Order, attribute: Attribute) -> tuple[float, ...]:
    """A figure for each declared value: 0 for one that does not occur."""
    spread = np.zeros(len(attribute.values))
    spread[order] = figures
    return tuple(spread.tolist())
