"""`run` on other programs' jobs, chained as in a tree that KEEL's GUI exports."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from keel_fkbel.errors import InputError
from keel_fkbel.formats.config import config_text
from keel_fkbel.keel.runner import run_experiment
from keel_fkbel.keel.sentences import Sentence, sentences_xml
from keel_fkbel.keel.workers import LocalWorkers

# Like KEEL's modules, it creates no folder, and appends to what is there.
MODULE = """
import os, re, sys, time
lines = open(sys.argv[1]).read().splitlines()
inputs, outputs = (re.findall('"(.*?)"', line) for line in lines[1:3])
text = "".join(open(path).read() for path in inputs) + lines[0][12:]
if "idle" in text:
    sys.exit(print("Nothing to do"))
for path in outputs[:2]:
    with open(path, "a") as file:
        file.write(text)
if "slow" in text:
    with open("pid", "w") as file:
        file.write(str(os.getpid()))
    time.sleep(100)
if "bad" in text:
    sys.exit("java.lang.IllegalStateException: bad\\n\\tat Main.java")
"""


class Tree:
    def __init__(self, folder):
        self.folder, self.scripts, self.sentences = folder, folder / "scripts", {}
        self.scripts.mkdir()
        (folder / "module.py").write_text(MODULE)
        (folder / "data").write_text("0")

    def add(self, script, mark, inputs, outputs, command=sys.executable, **parameters):
        inputs, outputs = ([f"../{name}" for name in names.split()] for names in (inputs, outputs))
        (self.scripts / script).parent.mkdir(exist_ok=True)
        (self.scripts / script).write_text(config_text(mark, inputs, outputs, parameters))
        self.sentences[script] = Sentence(command, ("-S",), "../module.py", script)
        (self.scripts / "RunKeel.xml").write_bytes(sentences_xml(self.sentences.values()))

    def run(self):
        with ThreadPoolExecutor(2) as workers:
            return run_experiment(self.folder, workers)

    def text(self, name):
        return (self.folder / name).read_text() if (self.folder / name).exists() else None


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path)


def test_a_job_waits_for_its_inputs_and_follows_their_changes(tree):
    tree.add("c.txt", "c", "out/a out/b", "out/c")
    tree.add("b.txt", "b", "out/a", "out/b out/b2 out/never-written")
    tree.add("a.txt", "a", "data", "out/a")
    assert (tree.run().ran, tree.text("out/c")) == (3, "0a0abc")
    assert tree.run().skipped == 3
    tree.add("b.txt", "B", "out/a", "out/b")
    assert (tree.run().ran, tree.text("out/c")) == (2, "0a0aBc")


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        ("bad", "ended with code 1: java.lang.IllegalStateException: bad"),
        ("idle", "it did not write a: Nothing to do"),
    ],
)
def test_a_failure_stops_only_what_depends_on_it(tree, mark, cause):
    tree.add("a.txt", "a", "data", "a")
    tree.add("b.txt", "b", "a", "b")
    tree.add("c.txt", "c", "b", "c")
    tree.run()
    tree.add("a.txt", mark, "data", "a")
    tree.add("d.txt", "d", "data", "d")
    outcome = tree.run()
    assert outcome.failed["a.txt"].endswith(cause)
    assert (len(outcome.failed), outcome.blocked) == (1, ["b.txt", "c.txt"])
    assert [tree.text(name) for name in "abcd"] == [None, None, None, "0d"]


def test_a_table_over_data_sets_is_rebuilt_whole_and_in_order(tree):
    for number in range(3):
        outputs = f"r/{number}.stat r/Summary.stat"
        tree.add(f"t/config{number}s0.txt", "abc"[number], "data", outputs, subAlgorithm="Table")
    tree.run()
    tree.add("t/config1s0.txt", "B", "data", "r/1.stat r/Summary.stat", subAlgorithm="Table")
    tree.run()
    assert tree.text("r/Summary.stat") == "0a0B0c"


def test_results_from_elsewhere_outlast_a_missing_program(tree):
    tree.add("a.txt", "a", "data", "a", command="no-such-java")
    (tree.folder / "a").write_text("kept")
    assert tree.run().failed == {"a.txt": "no-such-java is not on the PATH"}
    assert tree.text("a") == "kept"


def test_an_input_is_never_removed(tree):
    tree.add("a.txt", "a", "data", "data")
    assert "would overwrite an input" in tree.run().failed["a.txt"]
    assert tree.text("data") == "0"


def test_a_circle_is_refused(tree):
    tree.add("a.txt", "a", "b", "a")
    tree.add("b.txt", "b", "a", "b")
    with pytest.raises(InputError, match="wait for each other"):
        tree.run()


def test_workers_are_long_lived_and_a_crash_costs_one_job():
    with LocalWorkers(1) as workers:
        calls = [(os.getpid,), (os.getpid,), (os._exit, 3), (os.getpid,)]
        first, second, crash, third = (workers.submit(*call) for call in calls)
        assert os.getpid() != first.result() == second.result() != third.result()
        assert "died with code 3" in str(crash.exception())


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_program_outlives_a_stopped_run(tree, command_line, environment, name):
    psutil = pytest.importorskip("psutil")
    tree.add("a.txt", "slow", "data", "a")
    with subprocess.Popen(
        [*command_line, "run", tree.folder],
        env=environment,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not tree.text("scripts/pid"):
            time.sleep(0.01)
        program = psutil.Process(int(tree.text("scripts/pid")))
        run.send_signal(getattr(signal, name))
        assert b"Traceback" not in run.communicate(timeout=30)[1]
    assert not program.is_running()
    assert tree.text("a") is None, "a half-written result must not stay"
