"""The methods of an experiment: ours, variants of them, and KEEL's own jars."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from zipfile import is_zipfile

from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import config_text
from keel_fkbel.keel.job import job_config
from keel_fkbel.keel.partitions import word_name
from keel_fkbel.keel.xml import Element, read_xml
from keel_fkbel.learners.method import Method
from keel_fkbel.learners.registry import METHODS, method_named
from keel_fkbel.parameters import SEED, Parameter, find_parameter, plain

# KEEL's parameter names may hold commas and colons, but no value does.
_SETTING = re.compile(r"([^=]+)=([^,=]+)(?:,|$)")


@dataclass(frozen=True)
class OwnMethod:
    name: str
    """Of its folders and its column in the tables."""
    method: Method
    given: Mapping[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.method.settings(self.given)  # a senseless combination is refused before any run

    @property
    def seeded(self) -> bool:
        return self.method.seeded

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.method.parameters

    def config(self, inputs: Sequence[str], output_stem: str, seed: int) -> str:
        return job_config(self.method, inputs, output_stem, {**self.given, SEED.key: seed})


@dataclass(frozen=True)
class JarMethod:
    name: str
    jar: Path
    algorithm: str
    seeded: bool
    extra_outputs: int
    parameters: tuple[Parameter, ...]
    defaults: tuple[str, ...]
    """As the spec spells them."""
    given: Mapping[str, object] = field(default_factory=dict)

    def config(self, inputs: Sequence[str], output_stem: str, seed: int) -> str:
        endings = [".tra", ".tst", *(f"e{index}.txt" for index in range(self.extra_outputs))]
        values: dict[str, object] = {SEED.name: seed} if self.seeded else {}
        for parameter, default in zip(self.parameters, self.defaults, strict=True):
            values[parameter.name] = self.given.get(parameter.key, default)
        return config_text(self.algorithm, inputs, [output_stem + end for end in endings], values)


Contender = OwnMethod | JarMethod


def gather_contenders(
    methods: Sequence[str], jars: Sequence[tuple[Path, Path]], variants: Sequence[str]
) -> list[Contender]:
    """From method names, (jar, spec) pairs and `NAME:Parameter=Value` texts."""
    listed: list[Contender] = [*map(own_method, methods), *(jar_method(*pair) for pair in jars)]
    if not listed and not variants:
        listed = [own_method(METHODS[0].name)]
    varied: dict[str, Contender] = {}
    for text in variants:
        variant = _variant(text, listed, varied)
        varied[variant.name] = variant
    contenders: dict[str, Contender] = {}
    for contender in (*listed, *varied.values()):
        if contenders.setdefault(contender.name.casefold(), contender) != contender:
            raise InputError(f"two methods of the experiment are called {contender.name}")
    return list(contenders.values())


def own_method(name: str) -> OwnMethod:
    method = method_named(name)
    named = (entry for entry in method.keel_entries if plain(entry.name) == plain(name))
    entry = next(named, method.keel_entries[0])
    return OwnMethod(entry.name, method, entry.defaults)


def jar_method(jar: Path, spec_path: Path) -> JarMethod:
    """Any KEEL method, with the defaults of its spec. It takes the spec file's name."""
    with jar.open("rb") as file:
        if not is_zipfile(file):
            raise InputError("this is not a jar", jar)
    spec = read_xml(spec_path, "algorithm_specification")
    try:
        declared = spec.findall("parameter")[: int(_text(spec, "nParameters"))]
        return JarMethod(
            word_name(spec_path.stem),
            jar,
            _text(spec, "name"),
            _text(spec, "seed") == "1",
            int(_text(spec, "nOutput")),
            tuple(map(_spec_parameter, declared)),
            tuple(_text(parameter, "default") for parameter in declared),
        )
    except ValueError as error:
        raise InputError(f"this is not a method's spec: {error}", spec_path) from None


def _text(parent: Element, tag: str) -> str:
    text = parent.findtext(tag)
    if text is None:
        raise ValueError(f"<{parent.tag!s}> on line {parent.sourceline} has no <{tag}>")
    return text.strip()


def _spec_parameter(declared: Element) -> Parameter:
    """Its default gives only the type. A text parameter has neither choices nor a range."""
    name, kind = _text(declared, "name"), _text(declared, "type").lower()
    domain = [(item.text or "").strip() for item in declared.iterfind("domain/*")]
    if kind not in ("integer", "real"):
        return Parameter(name, name, "", "", choices=tuple(domain) if kind == "list" else ())
    bounds = map(float, domain if len(domain) == 2 else ("-inf", "inf"))
    low, high = (int(bound) if bound.is_integer() else bound for bound in bounds)
    return Parameter(name, name, 0 if kind == "integer" else 0.0, "", (low, high))


def _variant(text: str, listed: Sequence[Contender], earlier: Mapping[str, Contender]) -> Contender:
    name, _, settings = map(str.strip, text.partition(":"))
    pairs = _SETTING.findall(settings)
    if not name or not pairs or _SETTING.sub("", settings):
        raise InputError(f"a variant reads NAME:Parameter=Value, not '{text}'")
    base, is_bare = _varied_method(name, listed)
    if is_bare:
        name = "-".join([base.name, *(f"{plain(key)}_{value.strip()}" for key, value in pairs)])
    base = earlier.get(word_name(name), base)
    given = dict(base.given)
    for key, value in pairs:
        parameter = find_parameter(key.strip(), base.parameters)
        is_free_text = parameter.default == "" and not parameter.choices
        given[parameter.key] = value.strip() if is_free_text else parameter.parse(value)
    return replace(base, name=word_name(name), given=given)


def _varied_method(name: str, listed: Sequence[Contender]) -> tuple[Contender, bool]:
    """The method whose name starts this one, else the first; and whether that is all of it."""
    known: dict[str, Contender] = {contender.name: contender for contender in listed}
    for method in METHODS:
        for alias in (method.name, *(entry.name for entry in method.keel_entries)):
            known.setdefault(alias, own_method(alias))
    for alias in sorted(known, key=len, reverse=True):
        if re.match(re.escape(alias) + "(?![a-z])", name, re.IGNORECASE):
            return known[alias], len(alias) == len(name)
    return next(iter(known.values())), False
