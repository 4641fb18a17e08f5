"""What a learning method declares, and what it returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import Any, Protocol, cast

import numpy as np

from keel_fkbel.dataset import Attribute, Dataset, Floats, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.fixed_labels import checked_labels
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.statistics import with_statistics
from keel_fkbel.fuzzy.variables import Label
from keel_fkbel.parameters import SEED, Parameter, Settings, Value, find_parameter


class Model(Protocol):
    """A classifier that reasons with a knowledge base. A `KnowledgeBase` is one itself.

    Any other is a dataclass with the field `knowledge_base`.
    """

    @property
    def inputs(self) -> tuple[Attribute, ...]: ...

    @property
    def target(self) -> Attribute: ...

    @property
    def knowledge_base(self) -> KnowledgeBase: ...

    def predict(self, values: Floats, uncovered: int | None = None) -> Integers: ...

    def probabilities(self, values: Floats) -> Floats: ...


def with_origin(model: Model, **facts: str) -> Model:
    """The model with these fields of its `Origin` set."""
    rules = replace(model.knowledge_base, origin=replace(model.knowledge_base.origin, **facts))
    if isinstance(model, KnowledgeBase):
        return rules
    return cast(Model, replace(cast(Any, model), knowledge_base=rules))


@dataclass(frozen=True)
class FitContext:
    """What a fit takes besides its data and settings."""

    fixed_labels: Mapping[str, tuple[Label, ...]] = field(default_factory=dict)
    """The user's own labels, by variable name."""
    progress: Callable[[int, int], None] = lambda done, total: None
    """Told now and then how many of the generations are done."""
    thread_limit: int | None = None
    """Set by a caller that already runs several fits at once."""
    class_weights: tuple[float, ...] = ()
    """A factor for each class. The learner finds it multiplied into the row weights."""


@dataclass(frozen=True)
class KeelEntry:
    """A node in one of KEEL's menus."""

    name: str
    imbalanced: bool = False
    defaults: Mapping[str, Value] = field(default_factory=dict)
    """Those that differ from the method's, by key."""


@dataclass(frozen=True)
class Method:
    name: str
    """As in `--method`."""
    algorithm: str
    """The `algorithm` line of the configs that we write."""
    algorithm_marks: tuple[str, ...]
    """An `algorithm` line that holds one of these, in any case, picks the method."""
    description: str
    reference: str
    keel_entries: tuple[KeelEntry, ...]
    parameters: tuple[Parameter, ...]
    """All but the seed, which every method accepts."""
    learner: str
    """`module:function`, imported on use: (Dataset, Settings, FitContext) -> Model."""
    seeded: bool = True
    abstains: bool = False
    """Whether KEEL result files get `?` for a row that no rule covers."""
    takes_fixed_labels: bool = False
    complete: Callable[[Settings], Settings] = dict
    """Fills in settings that follow from others, and refuses senseless combinations."""

    def parameter(self, name: str) -> Parameter:
        return find_parameter(name, (SEED, *self.parameters))

    def settings(self, given: Mapping[str, object] | None = None) -> Settings:
        """Checked values for all parameters, from some given by name or key."""
        settings: Settings = {each.key: each.default for each in (SEED, *self.parameters)}
        for name, value in (given or {}).items():
            parameter = self.parameter(name)
            settings[parameter.key] = parameter.parse(value)
        return self.complete(settings)

    def fit(
        self,
        dataset: Dataset,
        given: Mapping[str, object] | None = None,
        context: FitContext | None = None,
    ) -> Model:
        """Learn a model, and give its rules and variables their statistics."""
        settings, context = self.settings(given), context or FitContext()
        if context.fixed_labels and not self.takes_fixed_labels:
            raise InputError(f"the method {self.name} does not take fixed labels")
        labels = checked_labels(context.fixed_labels, dataset.inputs)
        training = weighted = dataset.learnable()
        if context.class_weights:
            factors = np.array(context.class_weights)[training.classes]
            weighted = replace(training, weights=training.row_weights * factors).learnable()
        if not len(weighted):
            raise InputError("there are no training rows with a class and a weight above zero")
        learn = resolve_name(self.learner)
        model: Model = learn(weighted, settings, replace(context, fixed_labels=labels))
        if isinstance(model, KnowledgeBase):
            model = with_statistics(model, training)
        note = _weighting_note(training, settings, context)
        return with_origin(model, method=self.name, weighting_note=note)


def weighs_classes(settings: Settings, context: FitContext) -> bool:
    return settings.get("class_weight") == "Balanced" or len(set(context.class_weights)) > 1


def _weighting_note(training: Dataset, settings: Settings, context: FitContext) -> str:
    notes = []
    if training.weights is not None and (training.weights != 1).any():
        notes.append(
            "Rows were weighted: probabilities, support and confidence count each row "
            "as often as its weight."
        )
    if weighs_classes(settings, context):
        notes.append(
            "Classes were weighted: probabilities are for the reweighted mix of classes, so they "
            "overstate a class that was weighted up. Support and confidence ignore class weights."
        )
    return " ".join(notes)
