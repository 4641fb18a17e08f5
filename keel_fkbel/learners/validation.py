"""Stratified folds and cross-validation."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from keel_fkbel.dataset import Dataset, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.learners.method import FitContext, Method


def stratified_folds(classes: Integers, folds: int, seed: int) -> Integers:
    """[rows] each row's fold. Folds differ by one row at most, in all and in each class."""
    if not 2 <= folds <= len(classes):
        raise InputError(f"cannot make {folds} folds of {len(classes)} rows")
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    fold_of_row = np.empty(len(classes), np.int32)
    fold_of_row[by_class] = np.arange(len(classes)) % folds
    return fold_of_row


def cross_validate(
    method: Method,
    dataset: Dataset,
    folds: int,
    given: Mapping[str, object] | None = None,
    context: FitContext | None = None,
) -> list[float]:
    """The accuracy on each fold of a model fitted to the other folds."""
    dataset = dataset.learnable()
    fold_of_row = stratified_folds(dataset.classes, folds, method.settings(given)["seed"])
    context, accuracies = context or FitContext(), []
    quiet = replace(context, progress=FitContext().progress)
    for fold in range(folds):
        model = method.fit(dataset.take(fold_of_row != fold), given, quiet)
        test = dataset.take(fold_of_row == fold)
        accuracies.append(test.accuracy(model.predict(test.values)) or 0.0)
        context.progress(fold + 1, folds)
    return accuracies
