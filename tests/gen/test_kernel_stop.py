"""Stopping the CAD process."""

import threading
import time

import pytest

from ttt_gen.cad.kernel import KernelProcess


@pytest.mark.extended
def test_a_kernel_stops_though_it_is_half_way_through_an_answer():
    kernel = KernelProcess()
    kernel.submit(int).result()
    kernel.submit(bytes, 2 * 10**8)
    time.sleep(0.4)
    stopping = threading.Thread(target=kernel.stop, daemon=True)
    stopping.start()
    stopping.join(60)
    assert not stopping.is_alive() and kernel.submit(int, "7").result() == 7
    kernel.stop()
