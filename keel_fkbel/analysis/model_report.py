"""One page on a model and how it does on a table."""

from typing import Any

import numpy as np

from keel_fkbel.analysis.drawing import class_colour
from keel_fkbel.analysis.explanation import explanations
from keel_fkbel.analysis.html import (
    Element,
    note,
    page,
    percent,
    picture,
    rule_table,
    section,
    table,
    tag,
)
from keel_fkbel.analysis.label_plots import MOST_PANELS, labelled_variables, panel_figure
from keel_fkbel.analysis.model_plots import convergence_figure, explanation_figure, front_figure
from keel_fkbel.analysis.retrieval import matches
from keel_fkbel.analysis.rule_matrix import rule_matrix_figure
from keel_fkbel.dataset import NO_CLASS, Dataset, Integers
from keel_fkbel.errors import InputError
from keel_fkbel.fuzzy.case_base import CaseBase
from keel_fkbel.fuzzy.knowledge_base import KnowledgeBase
from keel_fkbel.learners.front import Front
from keel_fkbel.learners.method import Model

MOST_CLASSES = MOST_VARIABLES = 40
MOST_CASES = 3


def model_report(
    model: Model, dataset: Dataset, row: int = 0, front: Front[Any] | None = None
) -> str:
    """The page, in which the row with this index is explained."""
    if not len(dataset):
        raise InputError("there are no rows to report on")
    kb, predictions = model.knowledge_base, model.predict(dataset.values)
    base = model if isinstance(model, CaseBase) else None
    return page(
        f"Fuzzy rules for {model.target.name}",
        _facts(kb, dataset, predictions),
        _about_cases(base) if base else None,
        _rules(kb),
        _confusion(dataset, predictions),
        _importance(kb),
        _labels(kb, None if base else dataset),
        _similar_cases(base, dataset, row) if base else _explanation(kb, dataset, row),
        _convergence(kb) if kb.history else None,
        None if front is None else _front(front),
    )


def _facts(kb: KnowledgeBase, dataset: Dataset, predictions: Integers) -> Element:
    accuracy = dataset.accuracy(predictions)
    facts = {
        "Method": kb.origin.method,
        "Rules": f"{len(kb.rules):,}",
        "Conditions": f"{kb.condition_count:,}",
        "Variables used": f"{len(kb.used_variables):,} of {len(kb.variables):,}",
        "Rows": f"{len(dataset):,}",
        "Accuracy on them": "" if accuracy is None else percent(accuracy),
    }
    shown = (tag("div", tag("dt", name), tag("dd", fact)) for name, fact in facts.items() if fact)
    return tag("dl", *shown, kind="facts")


def _rules(kb: KnowledgeBase) -> Element:
    meaning = (
        "Support is the share of the training rows that a rule covers rightly. "
        "Confidence is the share that it gets right of those that it covers."
    )
    matrix = picture(rule_matrix_figure(kb), "The rules as a matrix") if kb.rules else None
    return tag(
        "div", section("Rules", rule_table(kb), note(meaning)), section("Rule matrix", matrix)
    )


def _confusion(dataset: Dataset, predictions: Integers) -> Element:
    known, names = dataset.classes != NO_CLASS, dataset.target.values
    if not known.any():
        return section("Confusion matrix", note("No row of this table has a class."))
    truth, predictions = dataset.classes[known], predictions[known]
    totals = np.bincount(truth, minlength=len(names))
    met = np.union1d(truth, predictions)
    shown = sorted(met[np.argsort(-totals[met], kind="stable")][:MOST_CLASSES].tolist())
    rows: list[list[Element | str]] = []
    for actual in shown:
        counts = np.bincount(predictions[truth == actual], minlength=len(names))
        cells = [tag("mark" if to == actual else "span", f"{counts[to]:,}") for to in shown]
        recall = counts[actual] / totals[actual] if totals[actual] else None
        rows.append([names[actual], *cells, percent(recall)])
    text = "Rows are true classes and columns are predictions. "
    text += f"These are the {len(shown)} largest of {len(met)} classes. " * (len(shown) < len(met))
    text += "If the model learnt from this table, expect less on new rows."
    headings = ["True class", *(names[index] for index in shown), "Recall"]
    return section("Confusion matrix", table(headings, rows), note(text))


def _importance(kb: KnowledgeBase) -> Element | None:
    variables = [kb.variables[index] for index in kb.used_variables[:MOST_VARIABLES]]
    if not variables or not variables[0].importance:
        return None
    most = f"{variables[0].importance:.4f}"
    rows: list[list[Element | str]] = [
        [
            each.name,
            percent(each.importance),
            tag("meter", value=f"{each.importance:.4f}", max=most),
        ]
        for each in variables
    ]
    meaning = "Each variable's share of how much the rules move the scores on the training rows."
    return section("Importance", table(["Variable", "Importance", ""], rows), note(meaning))


def _labels(kb: KnowledgeBase, dataset: Dataset | None) -> Element | None:
    indices = labelled_variables(kb)
    variables = [kb.variables[index] for index in indices]
    if not variables:
        return None
    panels = [
        picture(panel_figure(kb, index, dataset), f"Labels of {kb.variables[index].name}")
        for index in indices[:MOST_PANELS]
    ]
    key: list[Element | str] = []
    if len(variables) > len(panels):
        key.append(f"The {len(panels)} most important of {len(variables)} numeric variables. ")
    if any(each.base_labels not in ((), each.labels) for each in variables):
        key.append("Dashed lines are the labels before the swarm moved them. ")
    if dataset is not None:
        key.append("Bars count this table's rows. ")
        for index in np.unique(dataset.classes[dataset.classes != NO_CLASS])[:MOST_CLASSES]:
            swatch = tag("i", style=f"background:{class_colour(index)}")
            key.append(tag("span", swatch, dataset.target.values[index], kind="key"))
    return section("Labels", tag("p", *key, kind="note"), tag("div", *panels, kind="panels"))


def _explanation(kb: KnowledgeBase, dataset: Dataset, row: int) -> Element:
    (explanation,) = explanations(kb, dataset.values[row : row + 1])
    conditions = (each for rule in explanation.rules for each in rule.conditions)
    values = ", ".join(dict.fromkeys(condition.value_text for condition in conditions))
    return section(
        f"Row {row + 1}, explained",
        note(values),
        picture(explanation_figure(explanation), f"Prediction: {explanation.verdict}"),
    )


def _about_cases(base: CaseBase) -> Element | None:
    return note(
        f"This model holds {len(base.cases):,} cases, of which the {base.neighbours} most like a "
        "problem vote on its class. Rules and labels are about differences, the problem minus "
        "the case, and their training rows are pairs of cases."
    )


def _similar_cases(base: CaseBase, dataset: Dataset, row: int) -> Element:
    problem = dataset.values[row : row + 1]
    (found,) = matches(base, problem, MOST_CASES)
    rows: list[list[Element | str]] = [
        [
            str(match.number),
            str(match.solution),
            f"{match.similarity:.3f}",
            *match.columns.values(),
            tag("div", *(tag("div", reason) for reason in match.reasons)),
        ]
        for match in found
    ]
    headings = ["Case", base.target.name, "Similarity", *base.cases.left_out, "Rules behind it"]
    return section(
        f"The cases most like row {row + 1}",
        tag("p", f"Prediction: {base.target.values[base.predict(problem)[0]]}."),
        table(headings, rows, "cases"),
    )


def _convergence(kb: KnowledgeBase) -> Element:
    curve = picture(convergence_figure(kb), "Best fitness by generation")
    return section("Convergence", curve, note("It can jump where the search takes on new rows."))


def _front(front: Front[Any]) -> Element:
    rows: list[list[Element | str]] = [
        [
            str(point.rules),
            str(point.conditions),
            percent(point.accuracy),
            tag("code", point.options),
        ]
        for point in front.points
    ]
    return section(
        "Accuracy against size",
        picture(front_figure(front), "Validated accuracy by the number of rules"),
        table(["Rules", "Conditions", front.measure.capitalize(), "To fit it"], rows),
        note(f"New fits to this table, by {front.folds}-fold cross-validation."),
    )
