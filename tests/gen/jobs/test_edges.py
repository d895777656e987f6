"""Nothing is lost, and nothing crashes, at the edges of ordinary use."""

import errno
import io
import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
import trimesh
from filelock import FileLock, Timeout

from support import COMMAND, ROOT, snapshot
from ttt_gen.config import layers
from ttt_gen.output.folder import OutputFolder
from ttt_gen.system import swapping, terminal
from ttt_models.errors import UserError


def test_a_cover_that_is_too_large_fails_as_json(run, copy):
    path = copy / "stl/tic-tac-three_case-top.stl"
    trimesh.load(path).apply_scale((1.03, 1.03, 1)).export(path)
    ran = run("check", copy, "--json")
    assert ran.status == 1 and not json.loads(ran.out)["passed"]


def test_two_builds_into_one_folder_leave_one_whole_set(run, tmp_path):
    builds = [
        subprocess.Popen([COMMAND, "build", preset, "--only", "stl", "--out", tmp_path / "set"])
        for preset in ("quick", "lawn-cord")
    ]
    assert [each.wait() for each in builds] == [0, 0]
    listed = json.loads(Path("set/manifest.json").read_bytes())["parts"]
    assert {part["file"] for part in listed} == {f"stl/{path.name}" for path in Path("set/stl").iterdir()}
    assert run("check", "set").status == 0


def test_a_link_in_the_output_is_never_written_through(run):
    Path("notes.txt").write_text("mine")
    Path("release").mkdir()
    Path("release/SHA256SUMS").symlink_to(Path("notes.txt").absolute())
    ran = run("release", "quick", "--clearance", "0.5", "--out", "release")
    assert Path("notes.txt").read_text() == "mine"
    assert ran.status == 2 and "SHA256SUMS was not made by ttt-models" in ran.err


def test_a_plate_saved_from_a_slicer_is_kept_when_the_next_build_has_no_such_plate(run, copy):
    (copy / "plates/case-2.3mf").write_bytes(b"mine")
    ran = run("build", "--printer", "sv08", "--out", copy)
    assert "kept" in ran.err and not (copy / "plates/case-2.3mf").exists()
    assert (copy / "kept/1/plates/case-2.3mf").read_bytes() == b"mine"
    assert OutputFolder(copy).previous["passed"]


def places(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


@pytest.mark.parametrize("section", ["printer", "parts", "scenes", "requirements"])
def test_seeded_damage_to_a_manifest_never_gives_a_traceback(run, built, section, request):
    shutil.copytree(built("quick"), "set")
    request.getfixturevalue("capped")
    whole, pick, statuses = Path("set/manifest.json").read_text(encoding="utf-8"), random.Random(section), []
    for _ in range(12):
        manifest = holder = json.loads(whole)
        *way, last = pick.choice(list(places(manifest[section], (section,))))
        for key in way:
            holder = holder[key]
        holder[last] = pick.choice([None, "x", [], {}, -1, 1e300, float("nan"), True, 10**400])
        if pick.random() < 0.2:
            del holder[last]
        Path("set/manifest.json").write_text(json.dumps(manifest))
        ran = run("check", "set", "--json")
        assert ran.err if ran.status == 2 else json.loads(ran.out)["passed"] is (ran.status == 0)
        statuses.append(ran.status)
    assert 2 in statuses


def test_the_workflow_s_form_gives_a_checked_zip_and_typed_text_stays_text(run, tmp_path, monkeypatch):
    text = "$(touch a) 'b' #1"
    form = {
        "PRESET": "mini",
        "PLAYER3": "fluted",
        "PRINTER": "a1 mini",
        "CLEARANCE": "0,25",
        "TEXT": text,
        "EMBLEM": "star",
        "LANGUAGE_CODE": "fr",
        "SETTINGS": "fits.lid=0.1 players=3  listing.title=A b; printer.clearance=0.3",
    }
    for name, value in {**form, "PATH": f"{Path(COMMAND).parent}:/usr/bin:/bin"}.items():
        monkeypatch.setenv(name, value)
    subprocess.run(["bash", ROOT / ".ci/custom-set"], check=True, capture_output=True)
    settings = json.loads(Path("out/custom/manifest.json").read_bytes())["settings"]
    assert settings["lid"] | settings["card"] == {
        "text": text,
        "inlay": False,
        "emblem": "star",
        "turn": "0",
        "paper": "a4",
        "language": "fr",
        "rules": "moving",
    }
    assert (settings["players"], settings["teams"]["player3"]) == (3, "fluted")
    assert (settings["fits"]["lid"], settings["listing"]["title"], settings["printer"]["clearance"]) == (
        0.1,
        "A b",
        0.3,
    )
    assert not Path("a").exists() and run("check", "out/custom").status == 0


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


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL], ids=["posix", "windows"])
def test_a_reader_that_has_gone_ends_the_command_quietly(code):
    class Gone(io.BytesIO):
        def write(self, data):
            raise OSError(code, "gone")

    with pytest.raises(SystemExit, match=str(terminal.CUT_OFF)):
        terminal._Output(Gone(), "utf-8", write_through=True).write("a line")


@pytest.mark.parametrize(
    ("flags", "said"), [(("--only", "stl"), "The temporary folder .* TMPDIR"), ((), "too large")], ids=["mesh", "plate"]
)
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


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\Users\Zoë\cat.png"', r"C:\Users\Zoë\cat.png"),
        (r'"C:\temp\new.png"  # mine', r"C:\temp\new.png"),
        (r'"C:\\temp\\new.png"', r"C:\temp\new.png"),
        (r'"\\nas\art\Ida\'s.jpeg"'.replace("\\'", "'"), r"\\nas\art\Ida's.jpeg"),
    ],
)
def test_a_windows_path_in_double_quotes_is_that_path(typed, meant):
    (emblem,) = layers.from_yaml(f"lid:\n  emblem: {typed}\n".encode(), "a.yaml")
    assert emblem.node.text == meant


def test_a_joined_emoji_builds_as_text_as_an_emblem_and_as_a_team(run):
    chosen = ("lid.text=Ida 👩‍🚀", "lid.emblem=👨‍👩‍👧", "teams.player1=❤️‍🔥", "cones.diameters=26,32")
    assert run("build", *(f"--set={each}" for each in chosen), "--out", "set").status == 0
    assert run("check", "set").status == 0
