"""What the two genetic baselines share: the generation loop and the count of errors."""

from collections.abc import Callable
from time import monotonic

import numpy as np

from keel_fkbel.compiled import step
from keel_fkbel.dataset import Floats
from keel_fkbel.fuzzy.operators import ONE, ZERO
from keel_fkbel.learners.baselines.rows import Rows, Singles
from keel_fkbel.learners.operators.vectors import dot

SECONDS_IN_KERNEL = 0.1


def run_generations(
    advance: Callable[[Floats], None], total: int, progress: Callable[[int, int], None]
) -> tuple[float, ...]:
    """Run until `total` or a perfect fitness of 0; return the history up to the last gain.

    `advance` runs one generation for each place of its argument, and puts the best fitness
    there. Its calls are kept short, since compiled code cannot be interrupted.
    """
    history = np.zeros(total)
    done, batch = 0, 1
    while done < total:
        started = monotonic()
        advance(history[done : done + batch])
        done = min(done + batch, total)
        if history[done - 1] == 0:
            done = total
        progress(done, total)
        batch = batch * 2 if monotonic() - started < SECONDS_IN_KERNEL else max(batch // 2, 1)
    return tuple(history[: history.argmin() + 1].tolist())


@step
def mark_errors(rows: Rows, scores: Singles, wrong: Singles) -> float:
    """Set `wrong` [rows] to 1 where inference would miss the class; return the error rate.

    `scores` is [classes, rows]. As in inference, a tie goes to the first class.
    """
    for own in range(len(scores)):
        start, end = rows.class_start[own], rows.class_start[own + 1]
        marks, score = wrong[start:end], scores[own, start:end]
        for row in range(len(marks)):
            marks[row] = ZERO if score[row] > ZERO else ONE
        for rival in range(len(scores)):
            other, is_first = scores[rival, start:end], rival < own
            for row in range(len(marks)):
                beaten = (other[row] > score[row]) | (is_first & (other[row] == score[row]))
                marks[row] = ONE if beaten else marks[row]
    return dot(wrong, rows.weights) / rows.total_weight
