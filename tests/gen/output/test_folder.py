"""An output folder loses nothing, whatever else is going on in it."""

import errno
import json
import os
import re
import resource
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from support import COMMAND, snapshot
from ttt_gen.output.folder import OutputFolder
from ttt_gen.system import swapping
from ttt_models.errors import UserError


@pytest.mark.extended
def test_two_builds_into_one_folder_leave_one_whole_set(run, tmp_path):
    builds = [
        subprocess.Popen([COMMAND, "build", preset, "--only", "stl", "--out", tmp_path / "set"])
        for preset in ("quick", "lawn-cord")
    ]
    assert [each.wait() for each in builds] == [0, 0]
    listed = json.loads(Path("set/manifest.json").read_bytes())["parts"]
    assert {part["file"] for part in listed} == {f"stl/{path.name}" for path in Path("set/stl").iterdir()}
    assert run("check", "set").status == 0


@pytest.mark.extended
def test_a_link_in_the_output_is_never_written_through(run):
    Path("notes.txt").write_text("mine")
    Path("release").mkdir()
    Path("release/SHA256SUMS").symlink_to(Path("notes.txt").absolute())
    ran = run("release", "quick", "--clearance", "0.5", "--out", "release")
    assert Path("notes.txt").read_text() == "mine"
    assert ran.status == 2 and "SHA256SUMS was not made by ttt-models" in ran.err


@pytest.mark.extended
def test_a_plate_saved_from_a_slicer_is_kept_when_the_next_build_has_no_such_plate(run, copy):
    (copy / "plates/case-2.3mf").write_bytes(b"mine")
    ran = run("build", "--printer", "sv08", "--out", copy)
    assert "kept" in ran.err and not (copy / "plates/case-2.3mf").exists()
    assert (copy / "kept/1/plates/case-2.3mf").read_bytes() == b"mine"
    assert OutputFolder(copy).previous["passed"]


def test_a_folder_s_lock_shuts_others_out_until_it_is_let_go(tmp_path, monkeypatch):
    def enter():
        with OutputFolder(tmp_path).locked():
            return list(tmp_path.iterdir())

    monkeypatch.setattr("ttt_gen.system.swapping.FileLock", partial(FileLock, blocking=False))
    with ThreadPoolExecutor() as other:
        with OutputFolder(tmp_path).locked(), pytest.raises(Timeout):
            other.submit(enter).result()
        assert other.submit(enter).result() == []


def test_a_file_that_a_slicer_holds_open_is_named_and_the_old_set_stays_whole(tmp_path, monkeypatch):
    """As on Windows, where such a file cannot be moved."""
    old, move = {"a.stl": b"old a", "b.stl": b"old b"}, Path.replace
    OutputFolder(tmp_path).commit(old)

    def refusing(source, target):
        if source == tmp_path / "b.stl":
            raise PermissionError(errno.EACCES, "It is being used by another process", str(source))
        return move(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    with pytest.raises(UserError, match=r"b\.stl: It is being used .* Close any program"):
        OutputFolder(tmp_path).commit({"a.stl": b"new a", "b.stl": b"new b"}, anyones=True)
    assert {name: data for name, data in snapshot(tmp_path).items() if not name.startswith("kept/")} == old


def test_moves_that_can_be_neither_finished_nor_undone_are_finished_by_the_next_command(tmp_path, monkeypatch):
    move, calls, new = Path.replace, [], {"a.stl": b"new a", "b.stl": b"new b"}
    swapping.swap(tmp_path, {"a.stl": b"old a", "b.stl": b"old b"}, gone=[], moved={})

    def failing_from_the_third(source, target):
        calls.append(source)
        if len(calls) > 2:
            raise OSError(errno.EIO, "The drive has gone")
        return move(source, target)

    with monkeypatch.context() as patch, pytest.raises(UserError, match="The drive has gone"):
        patch.setattr(Path, "replace", failing_from_the_third)
        swapping.swap(tmp_path, new, gone=[], moved={})
    (tmp_path / "b.stl").write_bytes(b"her b")
    os.utime(tmp_path / "b.stl", (0, 2**31 - 1))
    swapping.settle(tmp_path)
    assert snapshot(tmp_path) == new | {"b.stl.edited": b"her b"}


@pytest.mark.parametrize(
    ("flags", "said"), [(("--only", "stl"), "The temporary folder .* TMPDIR"), ((), "too large")], ids=["mesh", "plate"]
)
@pytest.mark.extended
def test_a_full_disk_is_named_as_that(tmp_path, built, flags, said):
    """Past this limit on a file's size, writing fails as it does on a full disk."""

    def limited():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    out = tmp_path / "set" if flags else shutil.copytree(built("quick"), tmp_path / "set")
    command = [COMMAND, "build", "quick", "--copies", "2", "--out", out, *flags]
    done = subprocess.run(command, preexec_fn=limited, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and re.search(said, line)


def test_a_drive_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr("os.path.lexists", lambda _: False)
    with pytest.raises(UserError, match="There is no drive"):
        OutputFolder(Path("/sets"))
