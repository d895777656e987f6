"""The processes that share the work."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from support import COMMAND, resolved, snapshot
from ttt_gen.cad.kernel import Kernel
from ttt_gen.cad.modeller import Modeller
from ttt_gen.checks import run
from ttt_gen.jobs import build
from ttt_gen.system import workers
from ttt_gen.system.progress import Progress
from ttt_gen.system.sharing import Helpers, Job
from ttt_gen.system.workers import Workers, answer
from ttt_models.errors import UserError


@pytest.fixture
def pool():
    yield (made := Workers(1, int))
    made.stop()


def test_a_crash_is_a_plain_error_and_the_next_job_gets_a_new_process(pool):
    with pytest.raises(UserError, match="stopped unexpectedly"):
        answer(pool.submit(os.abort))
    assert answer(pool.submit(int, "7")) == 7


@pytest.mark.parametrize(
    "job", [(time.sleep, 600), (bytes, 10**7), (len, bytes(10**7))], ids=["busy", "answering", "reading"]
)
def test_a_stop_ends_the_process_and_its_jobs_whatever_it_is_doing(pool, job):
    process = psutil.Process(answer(pool.submit(os.getpid)))
    jobs = [pool.submit(*job) for _ in range(8)]
    pool.stop()
    assert not process.is_running() and all(each.done() for each in jobs)
    assert answer(pool.submit(int, "7")) == 7


def test_a_stop_can_let_the_jobs_finish(pool):
    jobs = [pool.submit(int, str(number)) for number in range(8)]
    pool.stop(finish=True)
    assert list(map(answer, jobs)) == list(range(8))


@pytest.mark.parametrize(("cpus", "gibibytes", "used"), [(2, 16, 2), (6, 16, 6), (64, 64, 8), (6, 1.5, 2), (6, 0.1, 1)])
def test_the_cores_in_use_are_those_that_memory_allows(monkeypatch, cpus, gibibytes, used):
    monkeypatch.setattr("loky.cpu_count", lambda: cpus)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=int(gibibytes * 2**30)))
    monkeypatch.setattr(workers, "CONTAINER_LIMIT", Path("no such file"))
    assert workers.cores() == used


def test_a_container_s_limit_on_memory_counts(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "CONTAINER_LIMIT", tmp_path / "memory.max")
    workers.CONTAINER_LIMIT.write_text(f"{2**30}\n")
    assert workers.cores() == 1


def test_helpers_take_a_share_but_not_what_must_be_done_here():
    with Helpers(1) as helpers:
        theirs = answer(helpers.submit(os.getpid))
        shared = [Job("", os.getpid, tuple) for _ in range(3)]
        waiting = Job("", lambda: shared[-1].done.result(60) and os.getpid(), tuple, here=True)
        assert helpers.run([waiting, *shared], lambda _: None) == [os.getpid(), theirs, theirs, theirs]


def test_a_helper_s_error_reaches_whoever_asked():
    with Helpers(1) as helpers, pytest.raises(ValueError, match="seven"):
        failing = Job("", int, partial(tuple, ["seven"]))
        helpers.run([Job("", failing.done.exception, partial(tuple, [60]), here=True), failing], lambda _: None)


def test_importing_the_library_starts_no_process_and_a_script_needs_no_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import psutil, ttt_gen, ttt_models\n"
        "game = ttt_gen.load('quick'); ttt_gen.build, ttt_models.TicTacThree()\n"
        "print(len(psutil.Process().children()), ttt_gen.check(game).passed)\n"
        "print(sum('popen_loky' in str(child.cmdline()) for child in psutil.Process().children()))\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["0", "True", "0"], "")


def test_no_process_imports_from_the_user_s_folder(tmp_path):
    for name in ("signal", "psutil", "loky", "numpy"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    assert subprocess.run([COMMAND, "coupon"], cwd=tmp_path, capture_output=True).returncode == 0
    assert not (tmp_path / "imported").exists()


def test_no_process_outlives_a_command_that_is_killed(tmp_path):
    with psutil.Popen([COMMAND, "build"], cwd=tmp_path, stdout=subprocess.PIPE) as command:
        while not any("popen_loky" in str(child.cmdline()) for child in command.children()):
            assert command.poll() is None
        children = command.children()
        command.kill()
        command.communicate(timeout=60)  # which waits for all who share its output, before it reaps the command
    _, left = psutil.wait_procs(children, 2)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)


def test_ctrl_c_as_a_worker_starts_is_silent(tmp_path):
    heard = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    alone = {"stderr": subprocess.PIPE, "start_new_session": True, "preexec_fn": heard}
    with psutil.Popen([COMMAND, "build"], cwd=tmp_path, **alone) as command:
        while not any("popen_loky" in str(child.cmdline()) for child in command.children()):
            assert command.poll() is None
        time.sleep(0.03)  # for it to have begun its imports
        os.killpg(command.pid, signal.SIGINT)
        assert (command.communicate()[1], command.returncode) == (b"", 130)


DYING_IN_AN_ANSWER = """
import os, threading, time, psutil
from ttt_gen.system.workers import Workers
pool, killed = Workers(1, int), threading.Event()
worker = psutil.Process(pool.submit(os.getpid).result())
first, _ = pool.submit(time.sleep, 0.5), pool.submit(bytes, 10**7)
first.add_done_callback(lambda _: killed.wait())  # so nothing reads the next answer, and it fills the pipe
first.result()
time.sleep(1)
worker.kill()
killed.set()
pool.stop()
print(pool.submit(int, "7").result(), flush=True)
os._exit(0)
"""


@pytest.mark.extended
def test_a_stop_does_not_wait_for_the_rest_of_a_dead_process_s_answer():
    assert subprocess.run([sys.executable, "-c", DYING_IN_AN_ANSWER], capture_output=True, timeout=60).stdout == b"7\n"


IN_A_MAKER_S_POOLS = """
import multiprocessing, multiprocessing.pool, ttt_gen, ttt_models
def passes(smallest):
    return ttt_gen.check(ttt_models.TicTacThree(case={"cover": False}, cones={"diameters": [smallest, 26]})).passed
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as processes, multiprocessing.pool.ThreadPool(2) as threads:
        print(*processes.map(passes, [20]), *threads.map(passes, [18, 19]))
"""


@pytest.mark.extended
def test_a_script_may_check_sets_in_its_own_processes_and_threads(tmp_path):
    (tmp_path / "script.py").write_text(IN_A_MAKER_S_POOLS)
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]).split() == [b"True"] * 3


@pytest.mark.extended
def test_any_number_of_workers_gives_the_same_bytes(monkeypatch, tmp_path):
    settings = ("teams.player1=cat", "teams.player2=swirl", "cones.diameters=20,26", "colors.faces=white")
    flags = [word for setting in settings for word in ("--set", setting)]
    alone = os.environ | {"LOKY_MAX_CPU_COUNT": "1"}
    subprocess.run([COMMAND, "build", "--step", "--out", tmp_path / "one", *flags], env=alone, check=True)
    monkeypatch.setattr("ttt_gen.cad.kernel.cores", lambda: 6)
    run._answered.clear()
    with Modeller(Kernel(), Helpers(3)) as modeller:
        build.build(resolved(None, *settings), tmp_path / "many", build.Options(step=True), modeller, Progress())
    assert snapshot(tmp_path / "one") == snapshot(tmp_path / "many")
