"""The one inference behind every prediction, explanation and statistic."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from keel_fkbel.compiled import kernel, step
from keel_fkbel.dataset import Floats, Integers
from keel_fkbel.fuzzy.operators import add_vote, conjoin, fill, t_conorm, trapezoid
from keel_fkbel.fuzzy.rules import Condition, Reasoning, Rule
from keel_fkbel.fuzzy.variables import Variable

BLOCK = 256  # rows at a time, so that their degrees stay in the processor's cache
TIE = 1 + 1e-12  # scores that differ by rounding alone are tied


class Conditions(NamedTuple):
    """The distinct conditions. Each owns a stretch of the term arrays and of `worth`."""

    variable: Integers
    missing: Integers
    negated: Integers
    term_start: Integers
    term_points: Floats  # [terms, 4]
    term_missing_degree: Floats
    worth_start: Integers
    worth: Floats  # a nominal condition's degree for each value; NaN if that counts as missing
    t_conorm: int


class Rules(NamedTuple):
    condition_start: Integers
    conditions: Integers
    weights: Floats  # [rules, classes]
    secondary: Integers
    t_norm: int
    weighting: int
    aggregation: int


class Outputs(NamedTuple):
    """What to compute. An array without rows is not wanted."""

    degrees: Floats  # [rows, conditions]
    firing: Floats  # [rows, rules]
    scores: Floats  # [rows, classes]
    winners: Integers  # [rows], holding beforehand the answer for an uncovered row


class Engine:
    """A rule base laid out in arrays. Methods take values [rows, variables]."""

    def __init__(
        self,
        variables: Sequence[Variable],
        rules: Sequence[Rule],
        reasoning: Reasoning,
        class_count: int,
    ) -> None:
        used = [condition for rule in rules for condition in rule.conditions]
        self.conditions = tuple(dict.fromkeys(used))
        position = {condition: index for index, condition in enumerate(self.conditions)}
        self._variable_count = len(variables)
        self._conditions = _lay_out(self.conditions, variables, reasoning)
        self._rules = Rules(
            _starts([len(rule.conditions) for rule in rules]),
            _integers([position[condition] for condition in used]),
            np.array([rule.weights for rule in rules], float).reshape(len(rules), class_count),
            _integers([rule.secondary for rule in rules]),
            int(reasoning.t_norm),
            int(reasoning.weighting),
            int(reasoning.aggregation),
        )
        self._nothing = Outputs(np.empty((0, 0)), np.empty((0, 0)), np.empty((0, 0)), _integers([]))

    def degrees(self, values: Floats) -> Floats:
        """[rows, conditions] how true each of `self.conditions` is."""
        wanted = np.empty((len(values), len(self.conditions)))
        return self._run(values, self._nothing._replace(degrees=wanted)).degrees

    def firing(self, values: Floats) -> Floats:
        """[rows, rules] matching degrees; 0 for a secondary rule that was not consulted."""
        wanted = np.empty((len(values), len(self._rules.weights)))
        return self._run(values, self._nothing._replace(firing=wanted)).firing

    def scores(self, values: Floats) -> Floats:
        """[rows, classes]"""
        wanted = np.empty((len(values), self._rules.weights.shape[1]))
        return self._run(values, self._nothing._replace(scores=wanted)).scores

    def winners(self, values: Floats, uncovered: int) -> Integers:
        """[rows] the first class with the highest score, or `uncovered` if all score 0."""
        wanted = np.full(len(values), uncovered, np.int32)
        return self._run(values, self._nothing._replace(winners=wanted)).winners

    def _run(self, values: Floats, outputs: Outputs) -> Outputs:
        values = np.asarray(values, np.float64)
        if values.ndim != 2 or values.shape[1] != self._variable_count:
            raise ValueError(f"expected rows of {self._variable_count} values, not {values.shape}")
        if not (values.flags.c_contiguous or values.flags.f_contiguous):
            values = values.copy("K")
        # Flat and read-only, so that one compiled kernel serves every array.
        cells = values.ravel("K")
        cells.flags.writeable = False
        rows, columns = values.shape
        table = Table(cells, rows, *((columns, 1) if values.flags.c_contiguous else (1, rows)))
        lines = len(self.conditions) + 2 * self._rules.weights.shape[1] + 2
        scratch = np.empty((lines, min(BLOCK, rows)))
        _infer(self._conditions, self._rules, table, outputs, scratch)
        return outputs


class Table(NamedTuple):
    cells: Floats
    rows: int
    row_stride: int
    column_stride: int


def _integers(numbers: Sequence[int]) -> Integers:
    return np.array(numbers, np.int32)


def _starts(lengths: Sequence[int]) -> Integers:
    return _integers([0, *accumulate(lengths)])


def _lay_out(
    conditions: Sequence[Condition], variables: Sequence[Variable], reasoning: Reasoning
) -> Conditions:
    points, missing_degrees, worths = [], [], []
    for condition in conditions:
        variable = variables[condition.variable]
        worth = np.zeros(len(variable.attribute.values))
        if variable.attribute.is_nominal:
            worth[list(condition.terms)] = 1
            worth[list(variable.unseen)] = np.nan
        worths.append(worth)
        for term in condition.terms:
            points.append(variable.labels[term].points if variable.labels else (0, 0, 0, 0))
            missing_degrees.append(
                variable.missing_degrees[term] if variable.missing_degrees else 0
            )
    return Conditions(
        _integers([condition.variable for condition in conditions]),
        _integers([condition.missing for condition in conditions]),
        _integers([condition.negated for condition in conditions]),
        _starts([len(condition.terms) for condition in conditions]),
        np.array(points, float).reshape(-1, 4),
        np.array(missing_degrees, float),
        _starts([len(worth) for worth in worths]),
        np.concatenate([np.empty(0), *worths]),
        int(reasoning.t_conorm),
    )


@kernel
def _infer(
    conditions: Conditions, rules: Rules, table: Table, outputs: Outputs, scratch: Floats
) -> None:
    condition_count, class_count = len(conditions.variable), rules.weights.shape[1]
    degrees = scratch[:condition_count]
    scores = scratch[condition_count : condition_count + class_count]
    votes = scratch[condition_count + class_count : -2]
    for first in range(0, table.rows, BLOCK):
        size = min(BLOCK, table.rows - first)
        line, spare = scratch[-2, :size], scratch[-1, :size]
        for index in range(condition_count):
            start = first * table.row_stride + conditions.variable[index] * table.column_stride
            for row in range(size):
                line[row] = table.cells[np.uint64(start + row * table.row_stride)]
            _fuzzify(conditions, index, line, degrees[index, :size])
            _keep(degrees[index, :size], outputs.degrees, first, index)
        for conclusion in range(class_count):
            fill(scores[conclusion], 0.0)
            fill(votes[conclusion], 0.0)
        for secondary in range(2):
            for rule in range(len(rules.secondary)):
                if rules.secondary[rule] == secondary:
                    _match(rules, rule, degrees, line)
                    if secondary:
                        for row in range(size):
                            line[row] = line[row] if spare[row] == 0 else 0.0
                    _keep(line, outputs.firing, first, rule)
                    _vote(rules, rule, line, scores, votes)
            _highest(scores, spare)
        for conclusion in range(class_count - 1, -1, -1):
            score = scores[conclusion, :size]
            _keep(score, outputs.scores, first, conclusion)
            winners = outputs.winners[first : first + size]
            for row in range(len(winners)):
                wins = (score[row] > 0) & (score[row] * TIE >= spare[row])
                winners[row] = conclusion if wins else winners[row]


@step
def _fuzzify(conditions: Conditions, index: int, cells: Floats, degrees: Floats) -> None:
    kind = conditions.t_conorm
    terms = range(conditions.term_start[index], conditions.term_start[index + 1])
    worth = conditions.worth[conditions.worth_start[index] : conditions.worth_start[index + 1]]
    if len(worth):
        for row in range(len(cells)):
            cells[row] = worth[int(cells[row])] if 0 <= cells[row] < len(worth) else np.nan
            degrees[row] = cells[row]
    else:
        fill(degrees, 0.0)
        for term in terms:
            points = conditions.term_points[term]
            a, b, c, d = points[0], points[1], points[2], points[3]
            for row in range(len(cells)):
                degrees[row] = t_conorm(kind, degrees[row], trapezoid(cells[row], a, b, c, d))
    if_missing = float(conditions.missing[index])
    for term in terms:
        if_missing = t_conorm(kind, if_missing, conditions.term_missing_degree[term])
    negated = conditions.negated[index]
    for row in range(len(cells)):
        degree = degrees[row] if cells[row] == cells[row] else if_missing
        # A union that is 1 but for rounding must not leave its negation a trace of truth.
        degree = 1.0 if degree * TIE > 1.0 else degree
        degrees[row] = 1.0 - degree if negated else degree


@step
def _match(rules: Rules, rule: int, degrees: Floats, firing: Floats) -> None:
    fill(firing, 1.0)
    for index in range(rules.condition_start[rule], rules.condition_start[rule + 1]):
        conjoin(rules.t_norm, firing, degrees[rules.conditions[index]])


@step
def _vote(rules: Rules, rule: int, firing: Floats, scores: Floats, votes: Floats) -> None:
    for index in range(len(scores)):
        weight = rules.weights[rule, index]
        if weight > 0:
            add_vote(
                rules.weighting, rules.aggregation, firing, weight, scores[index], votes[index]
            )


@step
def _highest(scores: Floats, highest: Floats) -> None:
    fill(highest, 0.0)
    for conclusion in range(len(scores)):
        score = scores[conclusion]
        for row in range(len(highest)):
            highest[row] = score[row] if score[row] > highest[row] else highest[row]


@step
def _keep(line: Floats, output: Floats, first: int, column: int) -> None:
    if len(output):
        for row in range(len(line)):
            output[first + row, column] = line[row]
