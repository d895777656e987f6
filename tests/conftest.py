import gc
import os
import shutil
import tempfile
from contextlib import nullcontext
from pathlib import Path

import psutil
import pytest

from sharing import Shelf, share
from support import Ran, resolved
from ttt_gen import cli
from ttt_gen.__main__ import tune_libraries
from ttt_gen.cad.modeller import Modeller
from ttt_gen.jobs import build
from ttt_gen.system import memory
from ttt_gen.system.progress import Progress
from ttt_gen.system.sharing import ALONE

LONGEST = {"browser", "release", "slicer", "build", "broken_parts", "tic_tac_three", "library", "teams", "reprint"}
LONGEST |= {"steps", "survey", "finite_elements", "colours", "lifetimes", "cures", "workers"}
ROOM_TO_GROW = 800 * 2**20


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("GITHUB_REPOSITORY", raising=False)  # or a guide would link to where the tests run
        yield


def pytest_configure():
    tune_libraries()  # the workers start after this, so it is in time for their numpy


@pytest.fixture(scope="session")
def shelf(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    of_this_run = (own if worker_id == "master" else own.parent) / "shelf"
    return Shelf(Path(os.environ.get("TTT_MODELS_SHELF", of_this_run)))  # .ci/run gives its two runs the same one


@pytest.fixture(scope="session")
def modeller(shelf):
    with pytest.MonkeyPatch.context() as patch:
        share(shelf, patch)
        with Modeller(resident=True) as shared:
            yield shared


@pytest.fixture(scope="session")
def checked(modeller):
    """A set that has passed its checks, from a preset and --set assignments."""
    return lambda *settings, **printer: modeller.check(resolved(*settings, **printer).design(), Progress(quiet=True))


@pytest.fixture(scope="session")
def built(modeller, shelf):
    """The folder of a full build, made once. Copy it before changing it."""

    def folder(*settings):
        chosen = resolved(*settings)
        out = shelf.place("folder", chosen.settings)
        shelf.once(out, lambda: build.build(chosen, out, build.Options(), modeller, Progress(quiet=True)))
        return out

    return folder


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copytree(built(), tmp_path / "set")


@pytest.fixture
def capped():
    """On Linux, this process can take no more than ROOM_TO_GROW beyond what it has."""
    this = psutil.Process()
    if not psutil.LINUX:
        yield
        return
    before = this.rlimit(psutil.RLIMIT_DATA)
    this.rlimit(psutil.RLIMIT_DATA, (this.memory_info().data + ROOM_TO_GROW, before[1]))
    yield
    this.rlimit(psutil.RLIMIT_DATA, before)


@pytest.fixture
def run(modeller, monkeypatch, capsys, tmp_path, tmp_path_factory):
    """The command line, in this process and in an empty folder, on the kernel that is already loaded."""
    monkeypatch.setattr("ttt_gen.cad.modeller.Modeller", lambda **_: nullcontext(modeller))
    monkeypatch.setattr("ttt_gen.system.sharing.Helpers", lambda: ALONE)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("temporary")))
    monkeypatch.setenv("TTT_MODELS_DEBUG", "1")
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status = cli.run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return command


def pytest_collection_finish():
    memory.keep_what_is_loaded()


def pytest_unconfigure():
    gc.unfreeze()  # or manifold would report leaks


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in LONGEST)  # so both workers end together
