import json
import os
import pty
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer

from support import COMMAND, ROOT, program, resolved
from ttt_gen import cli
from ttt_gen.system import about, terminal

EXTRAS = {"lib3mf", "reportlab", "jinja2", "nicegui", "ttt_gen.pictures", "ttt_gen.output.documents"}


def imported(*arguments, cwd=None):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", COMMAND, *arguments], capture_output=True, text=True, cwd=cwd
    )
    return done.returncode, {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    ("arguments", "status"), [(["--help"], 0), (["config"], 0), (["build", "--set", "scale=3"], 2)]
)
def test_quick_commands_import_nothing_heavy(arguments, status):
    found, modules = imported(*arguments)
    assert found == status and "typer" in modules and not modules & {"cadquery", "scipy", "trimesh"}


def test_only_stl_imports_no_extras_and_check_needs_no_cadquery(tmp_path):
    status, modules = imported("build", "quick", "--only", "stl", cwd=tmp_path)
    assert status == 0 and "trimesh" in modules and not modules & EXTRAS
    (tmp_path / "cadquery.py").write_text("raise ImportError")
    done = subprocess.run([COMMAND, "check", "out/quick"], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 0


def test_a_missing_system_library_gets_one_line(tmp_path):
    (tmp_path / "cadquery.py").write_text("raise ImportError('libGL.so.1: cannot open shared object file')")
    done = subprocess.run(
        [COMMAND, "build"], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True
    )
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and "libGL.so.1" in line and "apt-get install libgl1" in line


def test_a_terminal_shows_progress(tmp_path):
    screen, terminal = pty.openpty()
    subprocess.run(
        [COMMAND, "build", "quick", "--only", "stl"],
        cwd=tmp_path,
        stderr=terminal,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    assert b"measuring case-bottom ..." in os.read(screen, 4096)
    os.close(screen), os.close(terminal)


def test_a_wheel_builds_from_any_folder_with_its_presets(tmp_path):
    subprocess.run([program("uv"), "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = "import ttt_gen.__main__ as cli; assert 'site' in cli.__file__.split('/'); cli.main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(
        [sys.executable, "-c", script, "build", "quick", "--printer", "v0"], cwd=tmp_path, env=environment, check=True
    )
    assert (tmp_path / "out/quick/guide.html").exists()


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("printers >&-", 2, "error: A file, or the output, cannot be used"),
        ("init 2>&- <&-", 0, ""),
        ("config --set scale=9 2>&-", 2, ""),
    ],
)
def test_closed_streams(tmp_path, line, status, said):
    done = subprocess.run(f"{COMMAND} {line}", shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr[: len(said) or None]) == (status, said)


def test_a_reader_that_goes_away_ends_the_command_quietly(built):
    command = [COMMAND, "check", built("lawn")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_tilde_is_the_home_folder_wherever_a_path_is_taken(run, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("HOME", str(home := tmp_path_factory.mktemp("home")))
    for line in (
        "init --out=~/a.yaml",
        "calibrate --slides .2 --out=~/p.yaml",
        "coupon --printer=~/p.yaml --out=~/c",
        "check ~/c",
    ):
        assert run(*line.split()).status == 0
    assert not list(Path().iterdir()) and {path.name for path in home.iterdir()} == {"a.yaml", "p.yaml", "c"}


def test_suggested_commands_paste_into_either_shell():
    words = ["ttt-models", "build", "My sets\\50%a%.yaml"]
    assert terminal.command(words, windows=True) == 'ttt-models build "My sets\\50"^%"a"^%".yaml"'
    assert shlex.split(terminal.command(words, windows=False)) == words


def test_version(run):
    assert run("--version").out == f"ttt-models {about.version()}\n"


def test_config_prints_what_reads_back(run):
    for flags in ([], ["--json"]):
        Path("again").write_text(run("config", "large", "--printer", "p1s", *flags).out)
        assert resolved("again").settings == resolved("large", printer="p1s").settings
    shown = json.loads(run("config", "--json", "--clearance", "0,3").out)
    assert (shown["cones"]["diameters"], shown["printer"]["clearance"], shown["derived"]["nest_gap"]) == (
        [20, 26, 32],
        0.3,
        0.9,
    )


@pytest.mark.parametrize("preset", ["default", "trio", "mini", "large", "lawn"])
def test_init_writes_the_preset_and_never_overwrites(run, preset):
    assert run("init", preset, "--out", "a/mine.yaml").status == 0
    assert resolved("a/mine.yaml").settings == resolved(preset).settings
    assert "# Nozzle diameter" in Path("a/mine.yaml").read_text(encoding="utf-8")
    assert run("init", "--out", "a/mine.yaml").status == 2


def test_printers_are_listed(run):
    assert "round 300" in run("printers").out
    assert len(json.loads(run("printers", "--json").out)) >= 40


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "larg"], "Did you mean large?"),
        (["build", "."], "not a built set"),
        (["build", "--set", "scale"], "key=value"),
        (["build", "--clearance", "wide"], "--clearance: printer.clearance: 'wide' is not a number"),
        (["build", "--out", __file__], "not a folder"),
        (["build", "--only", "stl", "--slice"], "no plates"),
        (["build", "--printer", "gone.yaml"], "Cannot read gone.yaml"),
        (["build", "--profile", "x"], "bundle"),
        (["build", "--parts", ","], "names no part"),
        (["build", "--parts", "cone1:400,cone1:300,cone1:301"], "over 500 of one piece"),
        (["build", "--parts", "cone1:1:red", "--set=colors.player1=red", "--set=colors.player2=red"], "Say player1 or"),
        (["check", "gone.zip"], "does not exist"),
        (["calibrate", "--slides", "0.2", "--clearance", "0.2"], "Give one of them"),
        (["coupon", "--printer", "30x30x30"], "Correct printer.bed"),
        (["snap-test", "lawn"], "has no snap test"),
        (["snap-test", "quick"], "no snaps to test"),
        (["release", "--label", "a/b"], "cannot go in a file's name"),
        (["release", "--tag", "v9.9"], "disagrees with the package version"),
    ],
)
def test_bad_input_exits_2_with_a_message_and_writes_nothing(run, arguments, message):
    ran = run(*arguments)
    assert (ran.status, ran.out, list(Path().iterdir())) == (2, "", [])
    assert message in ran.err


def test_optional_programs_say_how_to_get_them(run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("TTT_MODELS_SLICER", raising=False)
    assert "apt-get install prusa-slicer" in run("build", "--slice").err
    monkeypatch.setitem(sys.modules, "nicegui", None)
    monkeypatch.delitem(sys.modules, "ttt_gen.serve.server", raising=False)
    assert "--extra serve" in run("serve").err


def test_on_windows_text_is_not_expanded(monkeypatch, capsys):
    core = sys.modules[typer.main.get_command(cli.app).main.__module__]
    monkeypatch.setattr(core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["ttt-models", "config", "--json", "--set", "lid.text=$HOME"])
    assert cli.run() == 0 and json.loads(capsys.readouterr().out)["lid"]["text"] == "$HOME"


@pytest.mark.parametrize(("name", "clearance"), [("format-1-release.zip", 0.2), ("0.3.0-lawn.zip", 0.2)])
def test_a_download_or_its_folder_stands_for_the_config_in_it(tmp_path, name, clearance):
    with zipfile.ZipFile(ROOT / "tests/stored" / name) as download:
        download.extractall(tmp_path / "mine")
    zipped, unzipped = resolved(str(ROOT / "tests/stored" / name)), resolved(str(tmp_path / "mine"))
    assert zipped.settings == unzipped.settings and zipped.settings.clearance == clearance
    assert (zipped.name, unzipped.name) == (name.removesuffix(".zip"), "mine")
