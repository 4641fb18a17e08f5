"""The whole rule base at a glance: a row for each rule, a column for each variable."""

lazy from matplotlib.axes import Axes
lazy from matplotlib.collections import PolyCollection

from keel_fkbel.analysis.drawing import GREY, INK, PALE, Picture, class_colour, literal
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Condition
from keel_fkbel.fuzzy.variables import Variable

MOST_RULES, MOST_VARIABLES, MOST_BOXES = 60, 30, 15
ROOMY = 7  # variables that leave room for words in the cells
LEFT, RIGHT = 0.4, 2.3  # inches for the rules' numbers, and for their weights and classes

Box = tuple[float, float, float, float, str]
"""Left, top, width, height and colour."""


def _layout(kb: KnowledgeBase) -> tuple[list[int], list[int], float, float, float]:
    """The rules and variables shown, a cell's width and height, and the heading's height."""
    by_support = sorted(range(len(kb.rules)), key=lambda rule: -(kb.rules[rule].support or 0))
    rules, variables = sorted(by_support[:MOST_RULES]), kb.used_variables[:MOST_VARIABLES]
    if len(variables) <= ROOMY:
        return rules, variables, 1.6, 0.36, 0.4
    longest = max(min(len(kb.variables[index].name), 24) for index in variables)
    return rules, variables, 0.5, 0.22, 0.35 + 0.06 * longest


def rule_matrix_figure(kb: KnowledgeBase) -> Picture:
    rules, variables, width, height, heading = _layout(kb)
    roomy = len(variables) <= ROOMY
    full_width = LEFT + width * max(len(variables), 2) + RIGHT
    full_height = heading + height * len(rules) + 0.35
    figure = Picture((full_width, full_height))
    axes = figure.add_axes((0, 0, 1, 1))  # in inches, from the top left
    lefts = {index: LEFT + width * column for column, index in enumerate(variables)}
    right = full_width - RIGHT + 0.1
    for index, left in lefts.items():
        name, turn = literal(kb.variables[index].name, 18 if roomy else 24), 0 if roomy else 45
        axes.text(left, heading - 0.1, name, size=8.5, weight="bold", color=INK, rotation=turn)
    axes.text(right, heading - 0.1, "weight and class", size=8.5, color=GREY)
    boxes: list[Box] = []
    heaviest = max((max(rule.weights) for rule in kb.rules), default=0) or 1
    for row, number in enumerate(rules):
        rule, top = kb.rules[number], heading + height * row
        colour = class_colour(rule.conclusion)
        boxes.append((0.05, top, full_width - 0.1, 0.006, PALE))
        axes.text(LEFT - 0.1, top + 0.16, str(number + 1), size=8, color=GREY, ha="right")
        if not rule.conditions:
            axes.text(LEFT, top + 0.16, "always", size=8, color=GREY, style="italic")
        for condition in (each for each in rule.conditions if each.variable in lefts):
            variable, left = kb.variables[condition.variable], lefts[condition.variable]
            boxes += _strip(variable, condition, (left, top + 0.06, width - 0.12, 0.11, colour))
            if roomy:
                axes.text(left, top + 0.3, _words(variable, condition), size=7, color=INK)
        boxes.append((right, top + 0.06, 0.6 * max(rule.weights) / heaviest, 0.11, colour))
        name = literal(kb.target.values[rule.conclusion], 20)
        axes.text(right + 0.68, top + 0.16, name, size=8, color=INK)
    _draw_boxes(axes, boxes)
    note = "Boxes are a variable's terms in order; the rule takes the filled ones."
    if len(rules) < len(kb.rules) or len(variables) < len(kb.used_variables):
        note = (
            f"The {len(rules)} best supported of {len(kb.rules)} rules, "
            f"on {len(variables)} of their {len(kb.used_variables)} variables."
        )
    axes.text(LEFT, full_height - 0.1, note, size=7.5, color=GREY)
    axes.set(xlim=(0, full_width), ylim=(full_height, 0))
    axes.set_axis_off()
    return figure


def _taken(variable: Variable, condition: Condition) -> list[bool]:
    terms = set(condition.terms)
    return [(term in terms) != condition.negated for term in range(len(variable.term_names))]


def _strip(variable: Variable, condition: Condition, cell: Box) -> list[Box]:
    """A box for each term, or of very many terms a bar for the share that is taken."""
    left, top, width, height, colour = cell
    taken = _taken(variable, condition)
    if not 0 < len(taken) <= MOST_BOXES:
        share = sum(taken) / max(len(taken), 1)
        return [(left, top, width, height, PALE), (left, top, width * share, height, colour)]
    step = width / len(taken)
    return [
        (left + step * term, top, step * 0.88, height, colour if filled else PALE)
        for term, filled in enumerate(taken)
    ]


def _words(variable: Variable, condition: Condition) -> str:
    names = variable.term_names
    terms = [term for term, filled in enumerate(_taken(variable, condition)) if filled]
    words = [names[term] for term in terms]
    if variable.labels and len(terms) > 1 and terms[-1] - terms[0] == len(terms) - 1:
        ends = {0: f"up to {words[-1]}", len(names) - len(terms): f"from {words[0]}"}
        words = [ends.get(terms[0], f"{words[0]} to {words[-1]}")]
    words += ["Missing"] * (condition.missing and not condition.negated)
    return literal(", ".join(words), 26)


def _draw_boxes(axes: Axes, boxes: list[Box]) -> None:
    """As one collection: a patch for each would take seconds."""
    corners = [[(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h, _ in boxes]
    axes.add_collection(PolyCollection(corners, facecolors=[box[4] for box in boxes], linewidths=0))
