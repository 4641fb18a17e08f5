"""The rules as a LaTeX table that needs no package."""

from keel_fkbel.formats.knowledge_text import conclusions, percent_text
from keel_fkbel.formats.latex import latex_escaped
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.fuzzy.rules import Condition, Rule

_LINES_A_TABLE = 40  # a tabular cannot break across pages


def text(kb: KnowledgeBase) -> str:
    measured = any(rule.support is not None for rule in kb.rules)
    headings = ["", "If", "Then", "Weight"] + ["Supp.", "Conf."] * measured
    rows = [_row(kb, number, rule)[: len(headings)] for number, rule in enumerate(kb.rules, 1)]
    longest = max([1, *(len(rule.conditions) for rule in kb.rules)])
    step, tables = max(1, _LINES_A_TABLE // longest), []
    for first in range(0, max(len(rows), 1), step):
        tables += [
            r"\noindent\begin{tabular}{rp{0.4\linewidth}lr" + "rr" * measured + "}",
            r"\hline",
            " & ".join(headings) + r" \\",
            r"\hline",
            *(" & ".join(row) + r" \\" for row in rows[first : first + step]),
            r"\hline",
            r"\end{tabular}",
            "",
        ]
    return "\n".join(tables)


def _row(kb: KnowledgeBase, number: int, rule: Rule) -> list[str]:
    antecedent = r" \textsc{and} ".join(_condition(kb, each) for each in rule.conditions)
    pairs = conclusions(rule)
    return [
        str(number),
        r"\raggedright " + (antecedent or r"\textsc{true}") + " (secondary)" * rule.secondary,
        ", ".join(latex_escaped(kb.target.values[index]) for index, _ in pairs),
        ", ".join(f"{weight:.3g}" for _, weight in pairs),
        *(
            "--" if share is None else latex_escaped(percent_text(share) + "%")
            for share in (rule.support, rule.confidence)
        ),
    ]


def _condition(kb: KnowledgeBase, condition: Condition) -> str:
    variable = kb.variables[condition.variable]
    terms = [rf"\emph{{{latex_escaped(variable.term_names[term])}}}" for term in condition.terms]
    terms += [r"\textsc{missing}"] * condition.missing
    union = terms[0] if len(terms) == 1 else "(" + r" \textsc{or} ".join(terms) + ")"
    verb = "is not" if condition.negated else "is"
    return rf"{latex_escaped(variable.name)} \textsc{{{verb}}} {union}"
