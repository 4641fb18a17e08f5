"""What all pictures share. Importing this needs the `plot` extra."""

import io
import warnings
from typing import Any

from keel_fkbel.errors import import_extra
from keel_fkbel.formats.knowledge_text import name_text

import_extra("matplotlib", "plot")

from matplotlib import rc_context  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402

INK, GREY, PALE = "#1f2933", "#7b8794", "#e4e7eb"
# Okabe and Ito's colours, which colour-blind readers can tell apart, then four more.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),
    *("#6a3d9a", "#8c6d31", "#9aa800", "#555555"),
)


class Picture(Figure):
    """A figure that a notebook shows without pyplot, whose global state we leave alone."""

    def _repr_svg_(self) -> str:
        return svg_text(self)


def class_colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def literal(text: object, most: int = 28) -> str:
    """Users' text, cut to length, such that matplotlib draws it and does not read it as maths."""
    text = str(text)
    text = text if text.isprintable() else name_text(text)
    return (text if len(text) <= most else text[: most - 1] + "…").replace("$", r"\$")


def plain_axes(axes: Axes, *hidden: str) -> Axes:
    """Without the top and right frame, nor the sides in `hidden`."""
    for side, spine in axes.spines.items():
        spine.set(visible=side not in ("top", "right", *hidden), color=GREY)
    axes.tick_params(labelsize=8, color=GREY, labelcolor=INK, left="left" not in hidden)
    return axes


def chart(width: float, height: float, *hidden: str, **labels: Any) -> tuple[Picture, Axes]:
    """A figure of one pair of axes, sized in inches."""
    figure = Picture((width, height), layout="constrained")
    return figure, plain_axes(figure.add_subplot(**labels), *hidden)


def svg_text(figure: Figure) -> str:
    """The same figure always gives the same text. Its words are left to the viewer's fonts."""
    text = io.StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "keel"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue()
