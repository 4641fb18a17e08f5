"""What a learning method declares, and what it returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Protocol

from keel_fkbel.dataset import Attribute, Dataset, Floats, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.variables import Label
from keel_fkbel.parameters import SEED, Parameter, Settings, Value, find_parameter


class Model(Protocol):
    """A classifier that reasons with a knowledge base. A `KnowledgeBase` is one itself."""

    @property
    def inputs(self) -> tuple[Attribute, ...]: ...

    @property
    def target(self) -> Attribute: ...

    @property
    def knowledge_base(self) -> KnowledgeBase: ...

    def predict(self, values: Floats, uncovered: int | None = None) -> Integers: ...

    def probabilities(self, values: Floats) -> Floats: ...


@dataclass(frozen=True)
class FitContext:
    """What a fit takes besides its data and settings."""

    fixed_labels: Mapping[str, tuple[Label, ...]] = field(default_factory=dict)
    """The user's own labels, by variable name."""
    progress: Callable[[int, int], None] = lambda done, total: None
    """Told now and then how many of the generations are done."""
    thread_limit: int | None = None
    """Set by a caller that already runs several fits at once."""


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
        settings, context = self.settings(given), context or FitContext()
        training = dataset.learnable()
        if not len(training):
            raise InputError("there are no training rows with a class")
        if context.fixed_labels and not self.takes_fixed_labels:
            raise InputError(f"the method {self.name} does not take fixed labels")
        model: Model = resolve_name(self.learner)(training, settings, context)
        return model
