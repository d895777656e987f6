import multiprocessing
import os
import sys
import time

import pytest

from ttt_gen.system import two_cores

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares the work")


@pytest.fixture(autouse=True)
def alone(monkeypatch):
    monkeypatch.setattr("threading.active_count", lambda: 1)  # a test worker has a thread that only listens
    before = multiprocessing.active_children()
    yield
    assert set(multiprocessing.active_children()) <= set(before)


def test_the_copy_does_the_far_end_and_the_answers_stay_in_order(tmp_path):
    def work(item):
        (tmp_path / str(item)).touch()
        while item == 0 and not (tmp_path / "1").exists():
            time.sleep(0.01)
        return item, os.getpid()

    items, processes = zip(*two_cores.each(work, range(4)), strict=True)
    assert items == (0, 1, 2, 3)
    assert processes[0] == os.getpid() != processes[2] == processes[3]


@pytest.mark.parametrize("mishap", [lambda: os._exit(1), lambda: time.sleep(3600), lambda: 1 / 0])
def test_a_copy_that_dies_hangs_or_fails_loses_nothing(mishap, capfd):
    original = os.getpid()
    answers = two_cores.each(lambda item: item if os.getpid() == original else mishap(), range(3))
    assert list(answers) == [0, 1, 2]
    assert capfd.readouterr().err == ""


def test_an_error_in_the_work_is_raised_here():
    with pytest.raises(ZeroDivisionError):
        list(two_cores.each(lambda item: 1 / item, [2, 1, 0]))
