"""Pages and tables, built as trees so that users' text can only ever be text."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

from lxml import etree
lazy from matplotlib.figure import Figure

from keel_fkbel.formats.knowledge_text import conclusions, condition_text, name_text, number_text
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
lazy from keel_fkbel.analysis.drawing import svg_text

Element = etree._Element
MOST_RULES = 1000
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def tag(name: str, /, *children: Element | str | None, **attributes: str) -> Element:
    """An element. `kind` is its class, and children that are None are left out."""
    element = etree.Element(name)
    for key, value in attributes.items():
        element.set("class" if key == "kind" else key.replace("_", "-"), _printable(value))
    for child in children:
        if not isinstance(child, str):
            element.extend([] if child is None else [child])
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + _printable(child)
        else:
            element.text = (element.text or "") + _printable(child)
    return element


def _printable(text: str) -> str:
    return text if text.isprintable() else name_text(text)


def html_text(element: Element) -> str:
    return etree.tostring(element, method="html", encoding="unicode")


def page(title: str, *body: Element | None) -> str:
    """A document that needs no other file and runs no script."""
    style = tag("style")
    style.text = files(__package__).joinpath("report.css").read_text("utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", title),
        style,
    )
    document = tag("html", head, tag("body", tag("main", tag("h1", title), *body)), lang="en")
    return f"<!DOCTYPE html>\n{html_text(document)}\n"


def section(title: str, *body: Element | None) -> Element:
    return tag("section", tag("h2", title), *body)


def note(text: str) -> Element | None:
    return tag("p", text, kind="note") if text else None


def table(
    headings: Sequence[str], rows: Iterable[Sequence[Element | str]], kind: str = ""
) -> Element:
    """Each row's first cell is its heading. A table too wide for the screen scrolls."""
    head = tag("thead", tag("tr", *(tag("th", each, scope="col") for each in headings)))
    body = tag("tbody")
    for first, *cells in rows:
        line = tag("tr", tag("th", first, scope="row"))
        for heading, cell in zip(headings[1:], cells, strict=True):
            line.append(tag("td", cell, data_heading=heading) if kind else tag("td", cell))
        body.append(line)
    return tag("div", tag("table", head, body, kind=kind), kind="scroll")


def picture(figure: Figure, description: str) -> Element:
    """A figure that shrinks with the screen, but scrolls before its words get too small."""
    source = "data:image/svg+xml;base64," + b64encode(svg_text(figure).encode()).decode()
    inches = figure.get_figwidth()
    style = f"max-width:{105 * inches:.0f}px;min-width:{70 * inches:.0f}px"
    return tag("div", tag("img", src=source, alt=description, style=style), kind="scroll")


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def rule_table(kb: KnowledgeBase) -> Element:
    rows: list[list[Any]] = []
    for number, rule in enumerate(kb.rules[:MOST_RULES], 1):
        premise: list[Element | str] = []
        for condition in rule.conditions:
            premise += [tag("b", " AND "), condition_text(kb, condition)]
        classes, weights = zip(*conclusions(rule), strict=True)
        rows.append(
            [
                str(number),
                tag("span", *premise[1:] or ["TRUE"], " (secondary)" * rule.secondary),
                ", ".join(kb.target.values[index] for index in classes),
                ", ".join(number_text(float(f"{weight:.4g}")) for weight in weights),
                percent(rule.support),
                percent(rule.confidence),
            ]
        )
    cut = f"These are the first {len(rows)} of {len(kb.rules)} rules." * (len(kb.rules) > len(rows))
    headings = ["Rule", "If", "Then", "Weight", "Support", "Confidence"]
    return tag("div", table(headings, rows, "rules"), note(cut), note(kb.origin.weighting_note))
