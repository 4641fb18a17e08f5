"""Saved models, opened as estimators."""

from os import PathLike

import keel_fkbel
from keel_fkbel.estimators.base import FuzzyClassifier
from keel_fkbel.estimators.rule_classifiers import RuleClassifier
from keel_fkbel.formats import model_json
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase


def load_model(path: str | PathLike[str]) -> FuzzyClassifier:
    """A saved model, or a knowledge base as text, as a fitted estimator."""
    model = model_json.load_model(path)
    names = [name for name in keel_fkbel.__all__ if name.endswith("Classifier")]
    suited = [
        estimator
        for estimator in (getattr(keel_fkbel, name) for name in names)
        if issubclass(estimator, RuleClassifier) == isinstance(model, KnowledgeBase)
    ]
    by_method: dict[str, type[FuzzyClassifier]] = {each.method.name: each for each in suited}
    return by_method.get(model.knowledge_base.origin.method, suited[0]).from_model(model)
