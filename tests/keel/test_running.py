"""`run` on our own jobs."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from keel_fkbel.errors import InputError
from keel_fkbel.keel.runner import run_experiment
from keel_fkbel.keel.sentences import read_sentences


@pytest.fixture(scope="module")
def unrun(keel_fkbel, small_sets, tmp_path_factory):
    tree = tmp_path_factory.mktemp("unrun")
    keel_fkbel("experiment", small_sets, "--seeds", 2, "--out", tree)
    return tree


@pytest.fixture(scope="module")
def finished(keel_fkbel, unrun, tmp_path_factory):
    tree = shutil.copytree(unrun, tmp_path_factory.mktemp("finished") / "study")
    assert keel_fkbel("run", tree, "-j", 1).stdout == "Jobs: 12 run, 0 already finished.\n"
    return tree


@pytest.fixture
def tree(unrun, tmp_path):
    return shutil.copytree(unrun, tmp_path / "my study")


@pytest.fixture
def done_tree(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "moved study")


def run_here(tree):
    with ThreadPoolExecutor(1) as workers:
        return run_experiment(tree, workers)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_two_workers_give_the_same_bytes(keel_fkbel, tree, finished, files_of):
    assert keel_fkbel("run", tree, "-j", 2).exit_code == 0
    assert files_of(tree) == files_of(finished)


def test_a_dask_cluster_gives_the_same_bytes(keel_fkbel, tree, finished, files_of):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        assert keel_fkbel("run", tree, "--scheduler", cluster.scheduler_address).exit_code == 0
    assert files_of(tree) == files_of(finished)


def test_a_malformed_scheduler_address_is_refused(keel_fkbel, tree):
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="no Dask scheduler at"):
        keel_fkbel("run", tree, "--scheduler", "tcp://127.0.0.1:port")


def test_single_runs_give_the_same_bytes(tree, finished, files_of, environment):
    for sentence in read_sentences(tree)[::11]:
        command = [sys.executable, "-m", "keel_fkbel", sentence.script]
        subprocess.run(command, cwd=tree / "scripts", env=environment, check=True)
    single = files_of(tree / "results")
    assert len(single) == 8
    assert single.items() <= files_of(finished / "results").items()


def test_a_killed_run_ends_as_an_unbroken_one(tree, finished, files_of, command_line, environment):
    ledger = tree / ".finished-jobs"
    command = [*command_line, "run", tree, "-j", "2"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as run:
        while run.poll() is None and not (ledger.exists() and ledger.read_bytes()):
            time.sleep(0.001)
        run.kill()
        run.communicate(timeout=60)  # the pipe closes only when the workers are gone too
    with ledger.open("a") as file:
        file.write('["FKBEL-C/iris/conf')
    last = tree / "results" / "FKBEL-C.iris" / "result2s1.tst"
    last.with_name(f".{last.name}.123.part").write_text("@relation")

    outcome = run_here(tree)
    assert outcome.ran and outcome.skipped
    assert files_of(tree) == files_of(finished)


def test_only_what_changed_runs_again(done_tree, finished, files_of):
    assert run_here(done_tree).skipped == 12
    (done_tree / "results/FKBEL-C.wine/result0s0e1.txt").unlink()
    (done_tree / "results/FKBEL-C.wine/result1s0.tst").write_text("cut short")
    assert run_here(done_tree).ran == 2
    assert files_of(done_tree) == files_of(finished)
    edit(done_tree / "scripts/FKBEL-C/iris/config0s0.txt", "seed = 1", "seed = 7")
    assert run_here(done_tree).ran == 1
    edit(done_tree / "datasets/iris/iris-3-2tst.dat", "5.", "6.")
    assert run_here(done_tree).ran == 2


def test_a_failed_job_is_listed_and_leaves_no_old_result(keel_fkbel, done_tree):
    edit(done_tree / "scripts/FKBEL-C/iris/config0s0.txt", "seed = 1", "seed = x")
    (done_tree / "results/FKBEL-C.wine/result0s0.tst").unlink()
    result = keel_fkbel("run", done_tree, "-j", 1)
    assert result.exit_code == 1
    assert result.stdout == "Jobs: 1 run, 10 already finished, 1 failed, 0 not run.\n"
    assert result.stderr.startswith("failed: FKBEL-C/iris/config0s0.txt: ")
    assert "seed must be a whole number" in result.stderr
    assert "FKBEL-C on iris: 1 of 6 results missing" in keel_fkbel("compare", done_tree).stderr


def test_results_outlast_the_loss_of_their_data(done_tree, finished, files_of):
    shutil.rmtree(done_tree / "datasets" / "iris")
    (done_tree / "scripts/FKBEL-C/wine/config0s0.txt").unlink()
    assert len(run_here(done_tree).failed) == 7
    assert files_of(done_tree / "results") == files_of(finished / "results")
