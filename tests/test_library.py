"""The Python interface, and the scripts that use it."""

import json
import re
import runpy
import subprocess
import sys
import typing
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import cadquery as cq
import pytest

import ttt_gen
from support import ROOT, resolved
from ttt_gen.cad import tasks
from ttt_models import Lawn, TicTacThree, UserError

pytestmark = pytest.mark.extended


@pytest.fixture(autouse=True)
def shared_kernel(modeller, monkeypatch):
    monkeypatch.setattr("ttt_gen.library._modeller", lambda: nullcontext(modeller))


@pytest.fixture
def script(monkeypatch, capsys, tmp_path):
    def run(path):
        monkeypatch.chdir(tmp_path)
        runpy.run_path(ROOT / path)
        return capsys.readouterr().out

    return run


def test_parts_and_assemblies_are_ordinary_cadquery_objects():
    game = TicTacThree(scale=1.25, lid={"text": "Mia"})
    box = game.part("cone3").val().BoundingBox()
    assert (box.xlen, box.zmin) == pytest.approx((40, 0), abs=0.01)
    assert len(game.assembly().children) == 21
    assert len(Lawn().assembly().children) == 39
    assert type(ttt_gen.load("lawn-cord", printer="p1s")) is Lawn


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TicTacThree(scale=99), "out of range"),
        (lambda: TicTacThree(lid={"txt": "a"}), "Did you mean"),
        (lambda: TicTacThree().part("cone9"), "no part called"),
        (lambda: TicTacThree().replace("cone1", "cone.stl"), "is a str"),
        (lambda: TicTacThree().replace("cone1", cq.Workplane().circle(3)), "is empty"),
        (lambda: TicTacThree().replace("cone1", cq.Workplane().rarray(9, 1, 2, 1).box(1, 1, 1)), "2 separate solids"),
        (lambda: TicTacThree(set="lawn"), "Leave `set` out"),
        (lambda: TicTacThree().part("case-x", player=2), "not player 2's"),
        (lambda: TicTacThree(teams={"player1": "cat", "player2": "owl"}).part("cone1"), "Say whose"),
        (lambda: TicTacThree().add("cone1", cq.Workplane().box(9, 9, 9)), "a name that the set lacks"),
        (lambda: ttt_gen.load(3), "Give a name or a path"),
        (lambda: ttt_gen.check("mini"), "not a set"),
        (lambda: ttt_gen.build(TicTacThree(), "out", copies=99), "from 1 to 30"),
    ],
)
def test_a_mistake_raises_one_kind_of_error(call, message):
    with pytest.raises(UserError, match=message):
        call()


def test_a_remix_that_does_not_fit_is_refused_and_its_draft_is_marked(run):
    game = TicTacThree(case={"cover": False})
    fat = game.replace("cone1", game.part("cone1").val().scale(1.2))
    assert "cone2 over cone1" in " ".join(map(str, ttt_gen.check(fat).failures))
    with pytest.raises(ttt_gen.ChecksFailed):
        ttt_gen.build(fat, "fat")
    assert not list(Path().glob("fat/stl/*"))
    ttt_gen.build(fat, "fat", draft=True)
    assert "cone2 over cone1" in Path("fat/UNCHECKED.txt").read_text() and run("check", "fat").status == 1


def test_a_mistake_in_a_part_s_own_code_keeps_its_traceback(modeller):
    recipe = resolved().design().parts[-1].recipe
    with pytest.raises(Exception, match="AttributeError") as raised:
        modeller.kernel.submit(tasks.stl, replace(recipe, sizes=None)).result()
    assert re.search(r'cone\.py", line \d+', str(raised.value.__cause__))


def test_the_readme_s_script_gives_a_checked_remix(run):
    source = re.search(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"))[1]
    assert len(source.splitlines()) <= 10
    exec(source, {})
    parts = json.loads(Path("out/mine/manifest.json").read_bytes())["parts"]
    assert [part["name"] for part in parts if part.get("own")] == ["cone3"]
    assert "own/cone3.step" in Path("out/mine/config.yaml").read_text()
    assert run("check", "out/mine").status == 0


@pytest.mark.parametrize(("name", "own"), [("faceted_cones", 3), ("makers_mark", 1)])
def test_an_example_builds_its_set(script, tmp_path, name, own):
    folder = tmp_path / script(f"examples/{name}.py").strip()
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert manifest["passed"] and sum(part.get("own", 0) for part in manifest["parts"]) == own


def test_the_crown_sits_on_its_cone_and_passes_its_checks(script):
    assert 0.05 < float(re.search(r"\d\.\d+", script("examples/crown.py"))[0]) < 0.3
    manifest = json.loads(Path("out/crowned/manifest.json").read_bytes())
    assert "thinnest wall of crown" in [check["subject"] for check in manifest["checks"] if check["passed"]]


@pytest.mark.parametrize("kind", [TicTacThree, Lawn])
def test_every_setting_is_a_typed_argument(kind):
    typed = set()
    for name, hint in typing.get_type_hints(kind.__init__).items():
        section = next(filter(typing.is_typeddict, typing.get_args(hint)), None)
        typed |= {f"{name}.{key}" for key in typing.get_type_hints(section)} if section else {name}
    assert set(kind()._resolved.settings.values) - typed == {"version", "set"}


def test_a_new_material_is_one_entry(tmp_path):
    script = """
from contextlib import nullcontext
from dataclasses import replace
from ttt_models.physics.materials import MATERIALS
MATERIALS["pctg"] = replace(MATERIALS["petg"], name="PCTG", soft=1650, stiff=2000, strength=40, adhesion=22)
import ttt_gen, ttt_models
assert ttt_gen.check(ttt_models.TicTacThree(printer={"material": "PCTG"})).passed
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0


def test_the_class_example_builds_a_folder_for_each_pair_and_says_whose_it_is(tmp_path):
    (tmp_path / "names.txt").write_text("\ufeffZoë\r\n\r\nZak O'Neil <b>\r\n", encoding="utf-8")
    command = [sys.executable, ROOT / "examples/class_sets.py", "names.txt", "class", "--printer", "a1 mini"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    (guide,) = tmp_path.glob("class/*/guide.html")
    title = re.search("<title>(.*?)</title>", guide.read_text(encoding="utf-8"))[1]
    assert "Zoë" in title and "Neil &lt;b&gt;" in title
    settings = json.loads(guide.with_name("manifest.json").read_bytes())["settings"]
    assert (settings["teams"]["player1"], settings["teams"]["player2"]) == ("Zo", "Za")
    assert settings["printer"]["bed"] == [180, 180, 180]
