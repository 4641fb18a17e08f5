"""The model's own types, able to show themselves in a terminal and a notebook."""

from dataclasses import fields
from typing import Any

lazy from matplotlib.figure import Figure

from keel_fkbel.formats.knowledge_text import rule_base_text
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.learners.front import Front
lazy from keel_fkbel.analysis.html import html_text, rule_table
lazy from keel_fkbel.analysis.model_plots import front_figure


class ReadableKnowledgeBase(KnowledgeBase):
    @classmethod
    def of(cls, kb: KnowledgeBase) -> ReadableKnowledgeBase:
        return cls(**{field.name: getattr(kb, field.name) for field in fields(kb)})

    def __repr__(self) -> str:
        return rule_base_text(self)

    def _repr_html_(self) -> str:
        return html_text(rule_table(self))


class DrawableFront(Front[Any]):
    def plot(self) -> Figure:
        """Accuracy against rules."""
        return front_figure(self)
