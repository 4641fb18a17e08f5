"""`python -m keel_fkbel config.txt`: how KEEL runs a method."""

import sys

from keel_fkbel.errors import run_guarded
lazy from keel_fkbel.keel.job import run_job
lazy from keel_fkbel.learners.method import FitContext
lazy from keel_fkbel.progress import terminal_progress

USAGE = """\
usage: python -m keel_fkbel CONFIG

Runs a KEEL config: learns a fuzzy knowledge base on its training file, and writes the
result files, the data base and the rule base.

To get a config:  keel-fkbel config TRAIN TEST > config.txt
Other commands:   keel-fkbel --help"""


def run_config(path: str) -> None:
    with terminal_progress("learning") as progress:
        summary = run_job(path, context=FitContext(progress=progress))
    print(summary)


def main(arguments: list[str]) -> None:
    if arguments in (["-h"], ["--help"]):
        print(USAGE)
    elif len(arguments) != 1 or arguments[0].startswith("-"):
        print(USAGE, file=sys.stderr)
        sys.exit(2)
    else:
        run_guarded(lambda: run_config(arguments[0]))


if __name__ == "__main__":
    main(sys.argv[1:])
