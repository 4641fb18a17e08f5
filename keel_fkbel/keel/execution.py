"""Running one job, inside a worker."""

import re
import shutil
import subprocess
from pathlib import Path

from keel_fkbel.errors import InputError, MissingExtraError
from keel_fkbel.formats.files import refuse_overwriting
from keel_fkbel.keel.graph import Job
from keel_fkbel.keel.job import run_job
from keel_fkbel.keel.sentences import Sentence
from keel_fkbel.learners.method import FitContext

_running: dict[subprocess.Popen[bytes], Job] = {}


def execute(job: Job) -> str | None:
    """Returns the cause, if the job fails."""
    try:
        if job.is_ours:
            run_job(job.inputs[0], job.base, FitContext(thread_limit=1))
        else:
            _run_programs(job)
    except (InputError, MissingExtraError) as error:
        return str(error)
    except OSError as error:
        return str(InputError(error.strerror or str(error), error.filename))
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return None


def stop_programs() -> None:
    """End the programs that this process has started, and drop what they have half written."""
    for program, job in list(_running.items()):
        program.kill()
        program.wait()
        remove_outputs(job)


def remove_outputs(job: Job) -> None:
    for path in set(job.outputs) - set(job.inputs):
        if path.is_file():
            path.unlink(missing_ok=True)


def _run_programs(job: Job) -> None:
    """KEEL's modules create no folders, append to old tables, and may fail with exit code 0."""
    refuse_overwriting(job.outputs, job.inputs)
    if (command := job.sentences[0].command) == Path(command).name and not shutil.which(command):
        raise InputError(f"{command} is not on the PATH")
    remove_outputs(job)
    for folder in {path.parent for path in job.outputs}:
        folder.mkdir(parents=True, exist_ok=True)
    try:
        said = [_run_program(sentence, job) for sentence in job.sentences][-1]
        # Extra outputs and a report's tables may be declared and yet not be written.
        written = [path for path in job.outputs if path.is_file() and path.stat().st_size]
        is_report = any(path.suffix == ".stat" for path in written)
        if not is_report and (absent := [p for p in job.outputs[:2] if p not in written]):
            raise InputError(f"it did not write {absent[0].name}{said}")
    except InputError:
        remove_outputs(job)
        raise


def _run_program(sentence: Sentence, job: Job) -> str:
    """Returns what the program said, as the end of a message."""
    with subprocess.Popen(
        sentence.words,
        cwd=job.base,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as program:
        _running[program] = job
        output = program.communicate()[0].decode(errors="replace")
        del _running[program]
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    telling = [line for line in lines if re.search(r"Exception|Error\b", line)][:1] or lines[-1:]
    said = f": {telling[0]:.300}" if telling else ""
    if program.returncode:
        raise InputError(f"{sentence.command} ended with code {program.returncode}{said}")
    return said
