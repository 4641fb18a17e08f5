"""Reruns the thesis's study and prints it as Markdown.

FKBEL, its classic preset and the three baselines run on every data set of SUITE, a folder of
folders of KEEL folds. A second run with the same --out does only the jobs that are left.
"""

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from keel_fkbel.analysis.comparison import load_study
from keel_fkbel.analysis.study_tables import study_tables
from keel_fkbel.analysis.table_text import LAYOUTS
from keel_fkbel.cli.run import run
from keel_fkbel.errors import run_guarded
from keel_fkbel.keel.contenders import OwnMethod
from keel_fkbel.keel.experiment import write_experiment
from keel_fkbel.keel.partitions import find_partitions
from keel_fkbel.learners.baselines.methods import CHI, GP_COACH, ISHIBUCHI
from keel_fkbel.learners.fkbel.method import FKBEL

NAMES = ("FKBEL-C", "FKBEL-Classic", "Chi", "Ishibuchi", "GP-COACH")


@click.command(help=__doc__)
@click.argument(
    "suites", metavar="SUITE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--out", "tree", required=True, type=click.Path(path_type=Path), help="The experiment."
)
@click.option("--only", multiple=True, type=click.Choice(NAMES), help="Add just these methods.")
@click.option(
    "--effort",
    type=click.FloatRange(0.001, 1),
    default=1.0,
    help="The share of their default generations that Ishibuchi and GP-COACH get.",
)
@click.option("--seeds", type=click.IntRange(1, 1000), default=1, help="Runs of a fold.")
@click.option("-j", "--jobs", type=click.IntRange(1), help="Jobs at once.  [default: all cores]")
def main(
    suites: tuple[Path, ...],
    tree: Path,
    only: tuple[str, ...],
    effort: float,
    seeds: int,
    jobs: int | None,
) -> None:
    ishibuchi, gp_coach = (
        round(effort * method.settings()["generations"]) for method in (ISHIBUCHI, GP_COACH)
    )
    contenders = [
        OwnMethod("FKBEL-C", FKBEL),
        OwnMethod("FKBEL-Classic", FKBEL, {"Preset": "Classic"}),
        OwnMethod("Chi", CHI),
        OwnMethod("Ishibuchi", ISHIBUCHI, {"generations": ishibuchi}),
        OwnMethod("GP-COACH", GP_COACH, {"generations": gp_coach}),
    ]
    chosen = [contender for contender in contenders if contender.name in (only or NAMES)]
    write_experiment(tree, find_partitions(suites, None), chosen, seeds)
    with redirect_stdout(sys.stderr):
        click.get_current_context().invoke(run, tree=tree, jobs=jobs)

    click.echo(
        f"Means over the folds and {seeds} seed{'s' * (seeds > 1)}. Ishibuchi ran {ishibuchi} "
        f"generations and GP-COACH {gp_coach}; all else is at its default. A test row that no rule "
        "of a baseline covers counts as an error.\n"
    )
    click.echo(LAYOUTS["markdown"](study_tables(load_study(tree))), nl=False)


if __name__ == "__main__":
    run_guarded(main)
