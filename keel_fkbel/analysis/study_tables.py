"""A study's tables, as cells that any layout can print."""

from dataclasses import dataclass
from math import isnan

import numpy as np

from keel_fkbel.analysis.comparison import MEASURES, Study
from keel_fkbel.analysis.significance import friedman, wilcoxon


@dataclass(frozen=True)
class Table:
    title: str
    corner: str
    """What the rows are."""
    columns: dict[str, str]
    """Each heading, with the format of its numbers."""
    rows: list[tuple[str, list[float]]]
    """Each row's name and numbers. NaN stands for none."""
    note: str = ""

    def cells(self) -> list[list[str]]:
        """The headings, then the rows, as plain text."""
        lines = [[self.corner, *self.columns]]
        for name, numbers in self.rows:
            formatted = zip(numbers, self.columns.values(), strict=True)
            lines.append([name, *("-" if isnan(x) else format(x, spec) for x, spec in formatted)])
        return lines


def study_tables(study: Study, tested: str = "test") -> list[Table]:
    """A table for each measure that the study gives, then the tests on the `tested` measure."""
    hidden = () if study.imbalanced or tested != "test" else ("auc", "g-mean")
    tables = [
        _measure_table(study, measure)
        for measure in MEASURES
        if measure not in hidden and not np.isnan(study.scores[measure]).all()
    ]
    if len(study.methods) > 1:
        tables.append(_wilcoxon_table(study, tested))
    if len(study.methods) > 2:
        tables += _friedman_tables(study, tested)
    return tables


def _measure_table(study: Study, measure: str) -> Table:
    rows = [*zip(study.datasets, study.scores[measure].tolist(), strict=True)]
    rows.append(("Mean", study.means(measure).tolist()))
    columns = dict.fromkeys(study.methods, ".1f" if measure == "rules" else ".2f")
    shared, note = len(study.shared_rows(measure)), ""
    if shared < len(study.datasets):
        note = f"The mean leaves out data sets with gaps: it is over {shared} of {len(rows) - 1}."
    return Table(MEASURES[measure], "Data set", columns, rows, note)


def _wilcoxon_table(study: Study, measure: str) -> Table:
    control, *others = study.scores[measure].T
    rows: list[tuple[str, list[float]]] = [
        (method, list(wilcoxon(control, scores)))
        for method, scores in zip(study.methods[1:], others, strict=True)
    ]
    return Table(
        f"Wilcoxon on {_named(measure)}: {study.methods[0]} against each method",
        "Method",
        {"Wins": ".0f", "Ties": ".0f", "Losses": ".0f", "R+": ".1f", "R-": ".1f", "p": ".4g"},
        rows,
        f"Wins and R+ are {study.methods[0]}'s. p is two-sided.",
    )


def _friedman_tables(study: Study, measure: str) -> list[Table]:
    scores = study.scores[measure][~np.isnan(study.scores[measure]).any(axis=1)]
    if len(scores) < 2:
        return []
    test = friedman(scores)
    against = np.column_stack([test.z, test.unadjusted_p, test.holm_p])
    numbers = np.column_stack([test.mean_ranks, np.vstack([np.full(3, np.nan), against])])
    return [
        Table(
            f"Friedman on {_named(measure)}",
            "Methods",
            {"Data sets": ".0f", "Chi-square": ".3f", "p": ".4g"},
            [("All", [len(scores), test.statistic, test.p])],
        ),
        Table(
            f"Holm on {_named(measure)}: {study.methods[0]} against each method",
            "Method",
            {"Mean rank": ".3f", "z": ".3f", "p": ".4g", "Holm p": ".4g"},
            [*zip(study.methods, numbers.tolist(), strict=True)],
        ),
    ]


def _named(measure: str) -> str:
    title = MEASURES[measure].removesuffix(" (%)")
    return title[0].lower() + title[1:]
