"""A method's parameters, declared once for configs, the CLI, Python, KEEL's XML and the docs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from keel_fkbel.errors import InputError, suggestion

Value = int | float | str
Settings = dict[str, Any]
"""A value for every parameter of a method, by `Parameter.key`."""


def plain(name: str) -> str:
    """A name with case, spaces and punctuation ignored."""
    return re.sub(r"[\W_]+", "", name).casefold()


@dataclass(frozen=True)
class Parameter:
    """The default's type is the parameter's: numbers have `bounds`, words have `choices`."""

    key: str
    """The Python keyword; with hyphens, the command-line option."""
    name: str
    """As configs and KEEL's dialogs spell it."""
    default: Value
    help: str
    bounds: tuple[float, float] = (0, 0)
    choices: tuple[str, ...] = ()

    @property
    def domain(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.choices)
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.bounds[0]} to {self.bounds[1]}"

    def parse(self, given: object) -> Value:
        """The value that a text or a Python object stands for."""
        text = str(given).strip()
        refusal = InputError(f"{self.name} must be {self.domain}, not '{text}'")
        if self.choices:
            for choice in self.choices:
                if plain(choice) == plain(text):
                    return choice
            raise refusal
        try:
            number = float(text)
        except ValueError:
            raise refusal from None
        whole = isinstance(self.default, int)
        if not self.bounds[0] <= number <= self.bounds[1] or (whole and not number.is_integer()):
            raise refusal
        return int(number) if whole else number


SEED = Parameter("seed", "seed", 1, "Seed of the random numbers.", (0, 2**32 - 1))


def find_parameter(name: str, parameters: Iterable[Parameter]) -> Parameter:
    """The parameter with this name or key."""
    parameters = tuple(parameters)
    for parameter in parameters:
        if plain(name) in (plain(parameter.name), plain(parameter.key)):
            return parameter
    hint = suggestion(name, (parameter.name for parameter in parameters))
    raise InputError(f"unknown parameter '{name}'{hint}")
