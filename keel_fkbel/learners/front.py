"""The trade-off between a model's size and its accuracy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev

import numpy as np

from keel_fkbel.dataset import Dataset
from keel_fkbel.errors import InputError
from keel_fkbel.learners.method import FitContext, Method, Model, weighs_classes
from keel_fkbel.learners.validation import stratified_folds
from keel_fkbel.parameters import Settings

SIZES = (2, 3, 5, 8, 12, 18, 25, 40)
LEAST_GAIN = 0.0005  # less would not show in the table


@dataclass(frozen=True)
class FrontPoint[Fitted]:
    model: Fitted
    """Fitted to all rows."""
    settings: Settings
    """The two settings that, added to the given ones, fit this model again."""
    rules: int
    conditions: int
    accuracy: float
    """Of these settings, cross-validated."""
    standard_error: float

    @property
    def options(self) -> str:
        return " ".join(f"--{key.replace('_', '-')} {to:g}" for key, to in self.settings.items())


@dataclass(frozen=True)
class Front[Fitted]:
    """Iterates over the models that no smaller one matches, from the smallest."""

    tried: tuple[FrontPoint[Fitted], ...]
    measure: str
    folds: int

    @property
    def points(self) -> list[FrontPoint[Fitted]]:
        kept: list[FrontPoint[Fitted]] = []
        for point in sorted(self.tried, key=lambda p: (p.rules, -p.accuracy, p.conditions)):
            if not kept or point.accuracy > kept[-1].accuracy + LEAST_GAIN:
                kept.append(point)
        return kept

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: int) -> FrontPoint[Fitted]:
        return self.points[index]

    def within(self, rules: int) -> FrontPoint[Fitted]:
        """The most accurate model with at most this many rules."""
        small = [point for point in self.points if point.rules <= rules]
        if not small:
            raise InputError(f"the smallest model on the front has {self[0].rules} rules")
        return small[-1]

    def __str__(self) -> str:
        lines = [f"rules  conditions  {self.measure:>17}  to fit it"]
        for point in self.points:
            accuracy = f"{point.accuracy:.1%} +- {100 * point.standard_error:4.1f}"
            lines.append(f"{point.rules:5}  {point.conditions:10}  {accuracy:>17}  {point.options}")
        lines.append(f"Means and standard errors of {self.folds}-fold cross-validation.")
        largest = max(point.rules for point in self.tried)
        if largest > self[-1].rules:
            lines.append(f"Larger models, of up to {largest} rules, were no more accurate.")
        return "\n".join(lines)

    __repr__ = __str__


def accuracy_front(
    method: Method,
    dataset: Dataset,
    given: Mapping[str, object] | None = None,
    context: FitContext | None = None,
    folds: int = 5,
    sizes: Sequence[int] = SIZES,
) -> Front[Model]:
    """Fit and cross-validate a model for each limit on the rules, all on the same folds."""
    if not {"max_rules", "complexity_penalty"} <= {each.key for each in method.parameters}:
        raise InputError(f"the method {method.name} has no limit on its size, so it has no front")
    if min(sizes, default=0) < 1:
        raise InputError("the front needs sizes of 1 rule or more")
    given = {method.parameter(name).key: value for name, value in (given or {}).items()}
    settings, context = method.settings(given), context or FitContext()
    dataset = dataset.learnable()
    fold_of_row = stratified_folds(dataset.classes, folds, settings["seed"])
    quiet = replace(context, progress=FitContext().progress)
    usual = len(method.fit(dataset, given, quiet).knowledge_base.rules)
    limit = settings["max_rules"] if "max_rules" in given else 0
    sizes = sorted({min(size, limit or size) for size in sizes})
    balanced = weighs_classes(settings, context)
    tried: list[FrontPoint[Model]] = []
    for size in sizes:
        # A limit alone only shrinks a model. To grow one, rules must also cost less.
        penalty = settings["complexity_penalty"] * min(1.0, max(usual, 1) / size)
        chosen = {"max_rules": size, "complexity_penalty": float(f"{penalty:.2g}")}
        accuracies = []
        for fold in range(folds):
            model = method.fit(dataset.take(fold_of_row != fold), given | chosen, quiet)
            accuracies.append(_accuracy(model, dataset.take(fold_of_row == fold), balanced))
            context.progress(len(tried) * folds + fold + 1, len(sizes) * folds)
        model = method.fit(dataset, given | chosen, quiet)
        rules, conditions = len(model.knowledge_base.rules), model.knowledge_base.condition_count
        error = stdev(accuracies) / folds**0.5
        tried.append(FrontPoint(model, chosen, rules, conditions, fmean(accuracies), error))
    return Front(tuple(tried), "balanced accuracy" if balanced else "accuracy", folds)


def _accuracy(model: Model, test: Dataset, balanced: bool) -> float:
    right = (model.predict(test.values) == test.classes) * test.row_weights
    hits, totals = np.bincount(test.classes, right), np.bincount(test.classes, test.row_weights)
    if balanced:
        return float(np.mean(hits[totals > 0] / totals[totals > 0]))
    return float(hits.sum() / totals.sum())
