"""The estimators whose model is a knowledge base over the inputs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import clone
lazy from matplotlib.figure import Figure

from keel_fkbel.analysis.explanation import Explanations
from keel_fkbel.dataset import Floats
from keel_fkbel.estimators.base import FuzzyClassifier
from keel_fkbel.estimators.display import DrawableFront
from keel_fkbel.estimators.frames import training_set
from keel_fkbel.estimators.keywords import settings_and_context
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.learners.baselines.methods import CHI, GP_COACH, ISHIBUCHI
from keel_fkbel.learners.fkbel.method import FKBEL
from keel_fkbel.learners.front import SIZES, accuracy_front
lazy from keel_fkbel.analysis.label_plots import labels_figure
lazy from keel_fkbel.analysis.model_plots import convergence_figure
lazy from keel_fkbel.analysis.rule_matrix import rule_matrix_figure


class RuleClassifier(FuzzyClassifier):
    @property
    def _rules(self) -> KnowledgeBase:
        return self._model.knowledge_base

    @property
    def feature_importances_(self) -> Floats:
        """[columns] each one's share of how much the rules move the scores."""
        importance = {variable.name: variable.importance for variable in self._rules.variables}
        return np.array([importance.get(name, 0.0) for name in self._schema.names])

    def explain(self, X: Any) -> Explanations:
        """For each row, the rules that fired and what each added to the scores."""
        return Explanations(self._rules, self._values(X).copy("K"), self._labels.tolist())

    def plot_labels(self, X: Any = None, y: Any = None, variables: Sequence[str] = ()) -> Figure:
        """The labels of these variables, or of the most important, over the histogram of X."""
        return labels_figure(self._rules, None if X is None else self._dataset(X, y), variables)

    def plot_rules(self) -> Figure:
        """A row for each rule and a column for each variable."""
        return rule_matrix_figure(self._rules)

    def plot_convergence(self) -> Figure:
        """The best fitness of each generation."""
        return convergence_figure(self._rules)

    def _scores(self, values: Floats) -> Floats:
        """What the probabilities rise with: the scores under a softmax, else their shares."""
        if not self._rules.scale:
            return super()._scores(values)
        scores = self._rules.engine.scores(values)
        fallback = np.log(np.maximum(self._rules.fallback, 1e-300)) / self._rules.scale
        scores[~scores.any(axis=1)] = fallback - fallback.max()
        return scores


class FKBELClassifier(RuleClassifier, method=FKBEL):
    def front(
        self,
        X: Any,
        y: Any = None,
        sample_weight: Any = None,
        *,
        folds: int = 5,
        sizes: Sequence[int] = SIZES,
    ) -> DrawableFront:
        """Fitted copies of this estimator with rising limits on the rules, each cross-validated."""
        dataset, schema, labels = training_set(X, y, sample_weight, self.nominal)
        given, context = settings_and_context(self.method, vars(self), dataset.target)
        front = accuracy_front(self.method, dataset, given, context, folds, sizes)
        tried = []
        for point in front.tried:
            copy = clone(self).set_params(**point.settings)
            tried.append(replace(point, model=copy._adopt(point.model, schema, labels)))
        return DrawableFront(tuple(tried), front.measure, front.folds)


class ChiClassifier(RuleClassifier, method=CHI):
    pass


class IshibuchiClassifier(RuleClassifier, method=ISHIBUCHI):
    pass


class GPCoachClassifier(RuleClassifier, method=GP_COACH):
    pass
