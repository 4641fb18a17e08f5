"""The XML that makes a method a node of KEEL, written from its declaration."""

from lxml import etree

from keel_fkbel.keel.launcher import LAUNCHER
from keel_fkbel.keel.xml import Element, element, leaf, xml_bytes
from keel_fkbel.learners.method import KeelEntry, Method
from keel_fkbel.learners.registry import METHODS
from keel_fkbel.parameters import Parameter, Value

MENUS = {False: "Methods.xml", True: "MethodsImbalanced.xml"}
"""By whether the menu is the imbalanced one."""

_FAMILIES = {
    False: "Evolutionary Fuzzy Rule Learning",
    True: "Algorithmic Modifications for Class Imbalance",
}
_EXTRA_OUTPUTS = 2
_JAVA_INT_MAX = 2**31 - 1


def nodes() -> list[tuple[Method, KeelEntry]]:
    return [(method, entry) for method in METHODS for entry in method.keel_entries]


def menu_entries(imbalanced: bool) -> list[Element]:
    """Our <method> elements for one menu."""
    accepted = dict.fromkeys(("continuous", "integer", "nominal", "missing"), "Yes")
    accepted.update(imprecise="No", multiclass="Yes", multioutput="No", multiinstance="No")
    return [
        element(
            "method",
            element("input", **accepted),
            element("output", **accepted),
            name=entry.name,
            family=_FAMILIES[imbalanced],
            jar_file=LAUNCHER.name,
            problem_type="classification",
        )
        for _, entry in nodes()
        if entry.imbalanced == imbalanced
    ]


def spec_xml(method: Method, entry: KeelEntry) -> bytes:
    """What KEEL builds the parameter dialog and the configs from."""
    defaults = _defaults(method, entry)
    return xml_bytes(
        element(
            "algorithm_specification",
            *(_parameter(each, defaults[each.key]) for each in method.parameters),
            name=method.algorithm,
            nParameters=len(method.parameters),
            seed=int(method.seeded),
            nOutput=_EXTRA_OUTPUTS,
        )
    )


def _defaults(method: Method, entry: KeelEntry) -> dict[str, Value]:
    """As declared, not completed: KEEL writes them all, and a preset must still fill in Auto."""
    return {each.key: entry.defaults.get(each.key, each.default) for each in method.parameters}


def _parameter(parameter: Parameter, default: Value) -> Element:
    low, high = parameter.bounds
    if parameter.choices:
        kind, domain = "list", element("domain", *(leaf("item", x) for x in parameter.choices))
    elif isinstance(parameter.default, int):
        kind, domain = "integer", element("domain", lowerB=low, upperB=min(high, _JAVA_INT_MAX))
    else:
        kind, domain = "real", element("domain", lowerB=low, upperB=high)
    return element("parameter", domain, leaf("default", default), name=parameter.name, type=kind)


def help_xml(method: Method, entry: KeelEntry) -> bytes:
    defaults = _defaults(method, entry)
    parameters = (
        leaf("param", f"{each.name}: {each.help} Default {defaults[each.key]}; {each.domain}.")
        for each in method.parameters
    )
    # KEEL reads these by position.
    properties = dict.fromkeys(("continuous", "discretized", "integer", "nominal"), "Yes")
    description = element(
        "generalDescription",
        element("parameterSpec", *parameters),
        element("properties", **properties, valueLess="Yes", impreciseValue="No"),
        type="Fuzzy classifier",
        objective="To learn a classifier whose fuzzy rules a person can read.",
        howWork=method.description,
    )
    example = (
        f"Join a data set to {entry.name} and that to Vis-Clas-Check, then export and run the "
        "experiment. For each fold, the file that ends in e0.txt holds the labels, and the one "
        "that ends in e1.txt the rules."
    )
    reference = element("reference", ref=method.reference)
    return xml_bytes(
        element("method", reference, description, leaf("example", example), name=method.algorithm)
    )


def menu_text(imbalanced: bool) -> bytes:
    """Our entries as lines to put inside a menu's <method_list>."""
    entries = menu_entries(imbalanced)
    for entry in entries:
        etree.indent(entry, level=1)
    return b"".join(b"  " + etree.tostring(entry) + b"\n" for entry in entries)


def template_files() -> dict[str, bytes]:
    """By file name, the same XML for those who register the methods by hand."""
    files = {
        name: xml_bytes(element("method_list", *menu_entries(imbalanced)))
        for imbalanced, name in MENUS.items()
    }
    for method, entry in nodes():
        files[f"{entry.name}.xml"] = spec_xml(method, entry)
        files[f"{entry.name}.help.xml"] = help_xml(method, entry)
    return files
