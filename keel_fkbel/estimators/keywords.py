"""An estimator's keywords, made from its method's declarations."""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

import numba
from joblib import effective_n_jobs
from sklearn.utils import check_random_state

from keel_fkbel.dataset import Attribute
from keel_fkbel.errors import InputError, suggestion
from keel_fkbel.estimators.columns import text_of
from keel_fkbel.fuzzy.fixed_labels import labels_from_points
from keel_fkbel.learners.method import FitContext, Method
from keel_fkbel.parameters import SEED


class Keyword(NamedTuple):
    default: object
    help: str


_OWN = {
    "class_weight": Keyword(
        None,
        '"balanced" makes every class weigh the same in total; a dict gives each a factor. '
        "Probabilities are then for the reweighted mix of classes.",
    ),
    "fixed_labels": Keyword(
        None, "{variable: {label: points}}: your own labels, which learning leaves alone."
    ),
    "nominal": Keyword((), "Names or positions of columns whose numbers are really names."),
    "random_state": Keyword(
        SEED.default, "A seed, a RandomState, or None for a new seed each fit."
    ),
    "n_jobs": Keyword(None, "Threads. None uses all cores, or this worker's share under joblib."),
}


def keywords(method: Method) -> dict[str, Keyword]:
    declared = {
        each.key: Keyword(each.default, f"{each.help} {each.domain[0].upper()}{each.domain[1:]}.")
        for each in method.parameters
    }
    offered = {
        "class_weight": declared.pop("class_weight", None),
        "fixed_labels": method.takes_fixed_labels,
        "nominal": True,
        "random_state": method.seeded,
        "n_jobs": declared.pop("threads", None),
    }
    return declared | {name: _OWN[name] for name, wanted in offered.items() if wanted}


def initialiser(method: Method, owner: str) -> Callable[..., None]:
    """An `__init__` whose signature scikit-learn, `help` and notebooks can read."""
    defaults = {name: keyword.default for name, keyword in keywords(method).items()}

    def __init__(self: object, **given: object) -> None:
        for name in given.keys() - defaults.keys():
            raise TypeError(f"{owner} has no parameter '{name}'{suggestion(name, defaults)}")
        vars(self).update(defaults | given)

    slot = inspect.Parameter
    slots = [slot(name, slot.KEYWORD_ONLY, default=value) for name, value in defaults.items()]
    signature = inspect.Signature([slot("self", slot.POSITIONAL_OR_KEYWORD), *slots])
    vars(__init__)["__signature__"] = signature
    return __init__


def documentation(method: Method) -> str:
    lines = [textwrap.fill(method.description, 88), "", "Parameters", "----------"]
    for name, keyword in keywords(method).items():
        lines.append(f"{name} : default={keyword.default!r}")
        lines.append(textwrap.indent(textwrap.fill(keyword.help, 84), "    "))
    return "\n".join([*lines, "", "References", "----------", textwrap.fill(method.reference, 88)])


def thread_count(n_jobs: int | None) -> int:
    if n_jobs is not None:
        return int(effective_n_jobs(n_jobs))
    # All cores, but for the limit that joblib sets in its workers.
    return int(vars(numba.config)["NUMBA_NUM_THREADS"])


def settings_and_context(
    method: Method, chosen: Mapping[str, Any], target: Attribute
) -> tuple[dict[str, object], FitContext]:
    """What `Method.fit` takes for an estimator's parameters."""
    given = {
        each.key: chosen[each.key]
        for each in method.parameters
        if each.key not in _OWN and chosen.get(each.key, each.default) != each.default
    }
    if "random_state" in chosen:
        seed = chosen["random_state"]
        whole = isinstance(seed, Integral)
        given["seed"] = seed if whole else check_random_state(seed).randint(2**31 - 1)
    if "n_jobs" in chosen:
        given["threads"] = thread_count(chosen["n_jobs"])
    class_weight, factors = chosen.get("class_weight"), tuple[float, ...]()
    if isinstance(class_weight, Mapping):
        factors = _class_factors(class_weight, target)
    elif class_weight is not None:
        given["class_weight"] = class_weight
    labels = labels_from_points(chosen.get("fixed_labels") or {})
    return given, FitContext(labels, class_weights=factors)


def _class_factors(class_weight: Mapping[Any, float], target: Attribute) -> tuple[float, ...]:
    factors = {text_of(label): float(factor) for label, factor in class_weight.items()}
    unknown = factors.keys() - set(target.values)
    # A fold may lack a class, so an extra key is a mistake only if a class has no key.
    if unknown and not factors.keys() >= set(target.values):
        raise InputError(f"class_weight names '{min(unknown)}', which is not a class of y")
    if not all(0 <= factor < float("inf") for factor in factors.values()):
        raise InputError("class_weight must be finite, and none of it negative")
    return tuple(factors.get(name, 1.0) for name in target.values)
