"""Every method. Adding one takes its module and a line here."""

from keel_fkbel.errors import InputError
from keel_fkbel.learners.baselines.methods import CHI, GP_COACH, ISHIBUCHI
from keel_fkbel.learners.cases.method import CASES
from keel_fkbel.learners.fkbel.method import FKBEL
from keel_fkbel.learners.method import Method
from keel_fkbel.parameters import plain

METHODS: tuple[Method, ...] = (FKBEL, CHI, ISHIBUCHI, GP_COACH, CASES)


def method_named(name: str) -> Method:
    """The method with this `--method` name or KEEL menu name."""
    for method in METHODS:
        if plain(name) in map(plain, (method.name, *(e.name for e in method.keel_entries))):
            return method
    names = ", ".join(method.name for method in METHODS)
    raise InputError(f"unknown method '{name}'; the methods are {names}")


def method_of_algorithm(algorithm: str) -> Method:
    """The method that a config's `algorithm` line picks."""
    for method in METHODS:
        marked = any(plain(mark) in plain(algorithm) for mark in method.algorithm_marks)
        if marked or plain(algorithm) == plain(method.name):
            return method
    names = ", ".join(f"'{method.algorithm_marks[0]}'" for method in METHODS)
    raise InputError(f"unknown algorithm '{algorithm}'; the methods are {names}")
