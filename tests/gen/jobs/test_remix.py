"""A maker's own shapes, from STEP files and from Python."""

import gzip
import json
import re
import shlex
import zipfile
from functools import cache
from pathlib import Path

import cadquery as cq
import pytest
from OCP.Interface import Interface_Static
from OCP.STEPControl import STEPControl_AsIs, STEPControl_Writer
from pypdf import PdfReader

import ttt_gen
from support import ROOT, contents, resolved, snapshot
from ttt_gen import library
from ttt_gen.system import about, archive
from ttt_models import TicTacThree
from ttt_models.errors import UserError

pytestmark = pytest.mark.extended
SMALL = {"case": {"cover": False}, "cones": {"diameters": [20, 26]}}
CONFIG = "case: {cover: false}\ncones: {diameters: [20, 26]}\n"
DIE = cq.Workplane().box(14, 14, 14, centered=(True, True, False)).edges("|Z").fillet(2)


@cache
def gem(facets=24):
    cone = TicTacThree(**SMALL).part("cone2")
    return cone.intersect(cq.Workplane().polygon(facets, 26).workplane(offset=32).polygon(facets, 2.7).loft())


def config(*shapes, more=""):
    Path("set.yaml").write_text(CONFIG + more + "own:\n" + "".join(f"  - {{{each}}}\n" for each in shapes))
    return "set.yaml"


def in_inches(shape, file):
    writer = STEPControl_Writer()
    Interface_Static.SetCVal_s("write.step.unit", "INCH")
    try:
        writer.Model(True)
        writer.Transfer(shape.findSolid().wrapped, STEPControl_AsIs)
        writer.Write(file)
    finally:
        Interface_Static.SetCVal_s("write.step.unit", "MM")


def test_a_cure_that_falls_on_her_own_holder_says_how_it_must_be_redrawn(run):
    cq.exporters.export(TicTacThree().part("cone-case"), "holder.step")
    Path("set.yaml").write_text("own: [{part: holder, file: holder.step}]")
    assert run("build", "set.yaml", "--only", "stl", "--out", "set").status == 0
    before, ran = snapshot(Path("set")), run("reprint", "set", "--holder", "tight")
    assert ran.status == 2 and snapshot(Path("set")) == before
    assert "own cone-case must be redrawn, with the gap round it and round its posts 0.05 mm more" in ran.err


def test_a_remix_is_rebuilt_from_its_own_folder_or_zip_and_credits_its_maker(run):
    in_inches(gem().rotate((0, 0, 0), (1, 0, 0), -90).translate((40, 7, -3)), "gem.step")
    cq.Assembly(DIE, name="one").export("die.step")
    shapes = ("part: cone2, file: gem.step, player: 2", "part: die, file: die.step, color: player1, copies: 2")
    ran = run("build", config(*shapes, more='listing: {title: "Gem <b>Tac", author: gem & cutter}\n'), "--out", "set")
    assert ran.status == 0 and re.search("read in inches and stood up, as it was drawn with y up and moved", ran.err)
    manifest = json.loads(Path("set/manifest.json").read_bytes())
    assert {part["name"]: part["copies"] for part in manifest["parts"] if part["own"]} == {
        "cone2-player2": {"player2": 2},
        "die": {"player1": 2},
    }
    assert sum(plate["pieces"].count("die") for plate in manifest["plates"]) == 2
    assert "Gem &lt;b&gt;Tac is a remix by gem &amp; cutter" in Path("set/guide.html").read_text(encoding="utf-8")
    assert "by gem & cutter" in PdfReader("set/rules-card.pdf").pages[0].extract_text()
    assert b'name="Designer">gem &amp; cutter' in contents("set/plates/player1-1.3mf")["3D/3dmodel.model"].replace(
        b' type="xs:string"', b""
    )

    Path("gem.step").unlink()
    Path("set.zip").write_bytes(archive.pack(snapshot(Path("set"))))
    assert run("build", "set.zip", "--out", "again").status == 0 and snapshot(Path("again")) == snapshot(Path("set"))
    assert run("check", "set").status == 0
    said = run("calibrate", "set", "--cones", "tight").out
    assert "Reprint only: cone2, cone2-player2" in said


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (
            lambda: cq.Workplane(obj=cq.Solid.makeCone(13, 2, 30)),
            "cone2 that fingers can grip.* redraw it with grooves",
        ),
        (lambda: cq.Workplane(obj=gem().findSolid().scale(1 / 25.4)), "25 times too small, as if inches"),
        (lambda: gem().union(cq.Workplane(origin=(12, 0, 2)).box(9, 2, 2)), r"sticks out 4\.\d+ mm too far at x 16\.5"),
        (lambda: cq.Workplane().add([DIE.val(), DIE.translate((20, 0, 0)).val()]), "is 2 bodies"),
    ],
    ids=["smooth", "tiny", "nose", "two bodies"],
)
def test_advice_is_about_her_shape(run, spoil, advice):
    spoil().export("gem.step")
    ran = run("build", config("part: cone2, file: gem.step"), "--only", "stl", "--out", "set")
    assert ran.status and re.search(advice, ran.err) and not re.search("fits.nest|build the set again", ran.err)


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ("part: cone2, file: set.yaml", "not a STEP, STL, 3MF or OBJ file"),
        ("part: cone2, file: lost.step", "no such file"),
        ("part: cone-2, file: die.step", "Did you mean cone2"),
        ("part: ../die, file: die.step", "cannot name a part"),
        ("part: case-bottom, file: die.step, player: 1", "not player 1's"),
        ("part: die, file: die.step, color: red", "case or player1 or player2"),
        ("part: die, file: many.step", "5,000 faces, the limit"),
        ("part: die, file: noise.step", "cannot be read as STEP|only surfaces"),
        ("part: die, fiel: die.step", "not one of part, file"),
        ("part: die", "needs a part and a file"),
        ("part: die, file: [die.step]", "each key once, with one value"),
        ("part: die, file: die.step, copies: 51", "whole number from 1 to 50"),
        ("part: cone2, file: die.step, copies: 2", "leave `color` and `copies` out"),
        ("part: assembly, file: die.step, copies: 1", "the name assembly is taken"),
        ("part: die, file: short.step", "stops short"),
        ("part: die, file: die.zip", "Unpack it"),
        ("part: die, file: short.3mf", "packed, and damaged"),
        ("part: die, file: short.stpZ", "packed, and damaged"),
    ],
)
def test_a_bad_entry_names_its_cause(run, shape, message):
    DIE.export("die.step")
    for name, body in (("many", "#1=ADVANCED_FACE();" * 5001), ("noise", "what")):
        Path(f"{name}.step").write_text(f"ISO-10303-21;{body}END-ISO-10303-21;")
    step = Path("die.step").read_bytes()
    Path("die.zip").write_bytes(archive.pack({"die.step": step}))
    for name, whole in (("step", step), ("3mf", Path("die.zip").read_bytes()), ("stpZ", gzip.compress(step))):
        Path(f"short.{name}").write_bytes(whole[: len(whole) // 2])
    ran = run("build", config(shape), "--only", "stl")
    assert ran.status and re.search(message, ran.err) and not Path("out").exists()


def test_a_shared_config_reads_nothing_outside_its_folder(run):
    DIE.export("private.step")
    files = {"config.yaml": b"own: [{part: die, file: ../private.step}]", "manifest.json": b"{}"}
    Path("shared").mkdir()
    for name, data in files.items():
        Path("shared", name).write_bytes(data)
    Path("shared.zip").write_bytes(archive.pack(files))
    for given in ("shared", "shared/config.yaml", "shared.zip"):
        with pytest.raises(UserError, match="outside this set's own folder"):
            resolved(given)


def test_nothing_of_hers_is_lost_whatever_is_built_there_next(run):
    def everything():
        return set(snapshot(Path("set")).values())

    redrawn = set()
    for facets in (24, 28):
        gem(facets).export("gem.step")
        assert run("build", config("part: cone2, file: gem.step"), "--only", "stl", "--out", "set").status == 0
        redrawn |= {Path(name).read_bytes() for name in ("gem.step", "set/stl/tic-tac-three_cone2.stl")}
        assert redrawn <= everything()
        Path("set/manifest.json").write_bytes(Path("set/manifest.json").read_bytes().replace(b"\n", b"\r\n"))
    command = run("calibrate", "set", "--slides", "0.2").out.rpartition("Next: ")[2]
    assert run(*shlex.split(command)[1:]).status == 0 and b"own/cone2.step" in Path("set/config.yaml").read_bytes()
    assert run("build", "quick", "--only", "stl", "--out", "set").status == 0 and redrawn <= everything()


def test_a_remix_by_0_3_0_keeps_its_shapes(run):
    with zipfile.ZipFile(ROOT / "tests/stored/0.3.0-remix.zip") as stored:
        stored.extractall("old")
    manifest = next(Path("old").rglob("manifest.json"))
    own = [manifest.parent / part["file"] for part in json.loads(manifest.read_bytes())["parts"] if part["own"]]
    redrawn = {path.read_bytes() for path in own}
    manifest.write_bytes(manifest.read_bytes().replace(b"\n", b"\r\n"))
    assert run("reprint", manifest.parent, "--slides", "0.25").status == 0
    assert [part["name"] for part in json.loads(manifest.read_bytes())["parts"] if part["own"]] == ["cone3"]
    assert run("build", "quick", "--only", "stl", "--out", manifest.parent).status == 0
    assert redrawn and redrawn <= set(snapshot(Path("old")).values())


def test_python_releases_a_remix_with_every_fit_of_her_cone(run, modeller, monkeypatch):
    monkeypatch.setattr(library, "_modeller", lambda: modeller)
    game = TicTacThree(**SMALL, listing={"title": "Gem *Tac*", "author": "gemcutter"}).replace("cone2", gem())
    path = ttt_gen.release(game.add("die", DIE, color="player2", copies=2), "release")
    files = contents(path)
    assert path.name == f"tic-tac-three-gem-tac-{about.version()}.zip" and run("check", path).status == 0
    assert {name.partition("/")[0] for name in files} >= {"tight", "standard", "loose", "spares"}
    assert b"by gemcutter" in files["LICENSE.txt"] and "standard/step/tic-tac-three_cone2-space.step" in files
    listing = files["listing/description.md"].decode()
    assert all(
        words in listing for words in (r"# Gem \*Tac\*", "Tags:", "How to play", "standard printer", "fast printer")
    )
    assert "What changed: redrew the large cone; added die." in listing and "rings show" not in listing
    assert "listing/5-added.jpg" in files and "standard/step/tic-tac-three_cone2-space.stl" in files
    Path("all.3mf").write_bytes(files["listing/every-piece.3mf"])
    assert contents("all.3mf")["3D/3dmodel.model"].count(b"<item ") == 1 + 2 * (3 + 2) + 2
