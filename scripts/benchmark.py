"""Prints benchmarks as Markdown. SUITE_DIR holds a folder of KEEL folds for each data set.

Without a PART, it prints accuracy, rules, conditions and seconds beside the installed peers.
The PART `all` runs every one, which takes hours if KEEL_CLASSPATH is set.
"""

from importlib import import_module
from pathlib import Path

import click

from keel_fkbel.errors import run_guarded
from keel_fkbel.keel.installation import warm_up

PARTS = (
    "accuracy",
    "rare_classes",
    "missing",
    "ablation",
    "scale",
    "startup",
    "experiment",
    "loading",
    "prediction",
    "interfaces",
    "cases",
    "baselines",
)


@click.command(help=__doc__, epilog=f"Parts: {', '.join(PARTS)}.")
@click.argument("suite", metavar="SUITE_DIR", type=click.Path(exists=True, path_type=Path))
@click.argument("parts", metavar="[PART]...", nargs=-1, type=click.Choice([*PARTS, "all"]))
def main(suite: Path, parts: tuple[str, ...]) -> None:
    warm_up()
    for part in PARTS if "all" in parts else parts or PARTS[:1]:
        module = import_module(f"benchmarks.{part}")
        print(f"## {part}\n\n{module.__doc__}\n", flush=True)
        module.run(suite.resolve())
        print(flush=True)


if __name__ == "__main__":
    run_guarded(main)
