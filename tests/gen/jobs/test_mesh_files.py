"""A maker's STL, 3MF and OBJ files, as programs that export no STEP write them."""

import io
import json
import re
import zipfile
from pathlib import Path

import cadquery as cq
import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image

from support import ROOT, resolved, snapshot
from ttt_gen.cad import tasks
from ttt_gen.measure.body import Body
from ttt_models import TicTacThree
from ttt_models.description import laying
from ttt_models.errors import UserError

pytestmark = pytest.mark.extended
MESHES = ROOT / "tests/meshes"
PAWN = trimesh.load_mesh(MESHES / "pawn.stl")
Y_UP = trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def own(file, part="pawn", more=", copies: 1"):
    return f"own=[{{part: {part}, file: {json.dumps(str(file))}{more}}}]"


def made(*settings):
    """The last part's mesh, and what its maker is told."""
    recipe = resolved("quick", *settings).design().parts[-1].recipe
    return Body("", tasks.stl(recipe)), laying.remark(recipe.sizes) if recipe.imported else ""


def soup(triangles, name="shape.stl"):
    trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles), process=False).export(name)
    return name


def spoilt(change):
    triangles = np.array(PAWN.triangles)
    return soup(change(triangles))


def some_flipped(triangles):
    triangles[::7] = triangles[::7, ::-1]
    return triangles


def cracked(triangles):
    triangles[40] += 0.002
    return triangles


def saved(name, data):
    Path(name).write_bytes(data)
    return name


def in_inches():
    with zipfile.ZipFile(MESHES / "pawn.3mf") as old, zipfile.ZipFile("inches.3mf", "w") as new:
        for name in old.namelist():
            small = re.sub(
                r'\b([xyz])="(.*?)"', lambda each: f'{each[1]}="{float(each[2]) / 25.4}"', old.read(name).decode()
            )
            new.writestr(name, small.replace('unit="millimeter"', 'unit="inch"'))
    return "inches.3mf"


TEXT = PAWN.export(file_type="stl_ascii")
FORMS = {
    "STL": (lambda: MESHES / "pawn.stl", ""),
    "3MF": (lambda: MESHES / "pawn.3mf", ""),
    "3MF in inches": (in_inches, "read in inches"),
    "OBJ with a material": (lambda: saved("a.obj", b"mtllib \xe9.mtl\n" + PAWN.export(file_type="obj").encode()), ""),
    "text from Windows": (lambda: saved("a.txt", TEXT.replace("\n", "\r\n").encode("utf-8-sig")), ""),
    "text from an old Mac": (lambda: saved("a.stl", TEXT.replace("\n", "\r").encode()), ""),
    "OBJ from an old Mac": (lambda: saved("a.obj", PAWN.export(file_type="obj").replace("\n", "\r").encode()), ""),
    "binary that says solid": (lambda: saved("a.stl", b"solid" + (MESHES / "pawn.stl").read_bytes()[5:]), ""),
    "binary with a line's end": (lambda: saved("a.stl", (MESHES / "pawn.stl").read_bytes() + b"\r\n"), ""),
    "a stray triangle": (lambda: spoilt(lambda each: np.vstack([each, each[:1] / 2 + 1])), "cracks"),
    "a speck": (lambda: spoilt(lambda each: np.vstack([each, *boxes(((40, 0, 1), (40.05, 0.05, 1.05)))])), ""),
    "y up": (lambda: soup(PAWN.copy().apply_transform(Y_UP).triangles + 50), "least support"),
    "flipped": (lambda: spoilt(some_flipped), "flipped triangles"),
    "inside out": (lambda: spoilt(lambda each: each[:, ::-1]), "flipped triangles"),
    "doubled": (lambda: spoilt(lambda each: np.vstack([each, each[:9], each[30:32, ::-1]])), "doubled triangles"),
    "all doubled": (lambda: spoilt(lambda each: np.vstack([each, each])), "doubled triangles"),
    "cracked": (lambda: spoilt(cracked), "cracks"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_mesh_gives_the_same_part_and_says_what_was_put_right(form):
    make, done = FORMS[form]
    mesh, said = made(own(make()))
    assert mesh.solid.volume() == pytest.approx(PAWN.volume, rel=1e-3)
    assert mesh.bounds[:, 2] == pytest.approx((0, PAWN.extents[2]), abs=0.01)
    assert len(mesh.solid.decompose()) == 1
    assert done in said and bool(said) == bool(done)


def boxes(*places):
    return [trimesh.creation.box(bounds=(low, high)).triangles for low, high in places]


@pytest.mark.parametrize(("start", "volume"), [(10, 2000), (5, 1500)], ids=["touching", "overlapping"])
def test_bodies_that_meet_are_joined(start, volume):
    mesh, said = made(own(soup(np.vstack(boxes(((0, 0, 0), (10, 10, 10)), ((start, 0, 0), (start + 10, 10, 10)))))))
    assert (mesh.solid.volume(), len(mesh.solid.decompose()), said) == (pytest.approx(volume), 1, "")


def test_a_sealed_hollow_is_kept():
    outer, inner = boxes(((0, 0, 0), (10, 10, 10)), ((3, 3, 3), (7, 7, 7)))
    mesh, said = made(own(soup(np.vstack([outer, inner[:, ::-1]]))))
    assert (mesh.solid.volume(), said) == (pytest.approx(1000 - 64), "")


def packed(model):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("3D/3dmodel.model", model)
    return saved("a.3mf", file.getvalue())


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (
            lambda: soup(np.vstack(boxes(((0, 0, 0), (9, 9, 9)), ((20, 0, 0), (29, 9, 9))))),
            "2 bodies that do not touch",
        ),
        (lambda: soup(np.array([[(0, 0, 0), (9, 0, 0), (0, 9, 3)]], float)), "has a hole"),
        (lambda: spoilt(lambda each: each / 25.4), "Check its unit"),
        (lambda: saved("a.stl", (MESHES / "pawn.stl").read_bytes()[:-70]), "stops short"),
        (lambda: saved("a.obj", b"v 0 0 0\nv 9 0 0\nf 1 2 7\n"), "cannot be read as OBJ"),
        (
            lambda: saved("a.stl", bytes(80) + (200_001).to_bytes(4, "little") + bytes(50 * 200_001)),
            "200,000 triangles",
        ),
        (lambda: packed(b"<triangle />" * 200_001), "200,000 triangles"),
        (lambda: packed(bytes(70 << 20)), "unpacks to over"),
        (lambda: packed(b"<component />" * 99), "objects, the limit"),
        (lambda: packed(b"<model>"), "cannot be read as 3MF"),
    ],
)
def test_what_cannot_be_mended_is_refused_with_its_cause(make, said):
    with pytest.raises(UserError, match=said):
        made(own(make()))


def test_a_hole_is_refused_with_a_picture_of_where(run):
    (box,) = boxes(((0, 0, 0), (10, 10, 10)))
    ran = run("build", "quick", "--only", "stl", "--set", own(soup(box[box[..., 2].max(axis=1) > 0])))
    assert ran.status == 2 and "hole 10.0 mm wide, round x 5.0, y 5.0, z 0.0" in ran.err and not Path("out").exists()
    red, green, _ = np.asarray(Image.open(re.search("A picture of where: (.*)", ran.err)[1]), int)[100:].T
    assert (red - green > 60).mean() > 0.05  # its inside shows


def mouth(mesh):
    return min(shapely.Polygon(ring).area for ring in mesh.solid.slice(2).to_polygons())


@pytest.mark.parametrize("drawn_hollow", [False, True])
def test_her_cone_in_inches_with_y_up_gets_our_hollow_for_each_printer(drawn_hollow):
    part = resolved("quick", "fits.nest=0.2").design().parts[-1]
    mesh = trimesh.load_mesh(io.BytesIO(tasks.stl(part.recipe if drawn_hollow else part.space)), "stl")
    mesh.apply_transform(Y_UP).apply_translation((40, 3, 9)).apply_scale(1 / 25.4).export("cone.obj")
    for clearance in (0.1, 0.3):
        ours, _ = made(f"printer.clearance={clearance}")
        hers, said = made(f"printer.clearance={clearance}", own("cone.obj", "cone3", ""))
        assert (ours.solid - hers.solid).volume() < 0.01 * ours.solid.volume()
        assert mouth(hers) == pytest.approx(mouth(ours), rel=1e-3)
        assert len(hers.solid.decompose()) == 1 and hers.bounds == pytest.approx(ours.bounds, abs=0.06)
        assert "read in inches and stood up, as it was drawn with y up and moved" in said


def test_a_waisted_cone_keeps_its_outside_when_its_hollow_is_filled():
    outside, inside = [(17, 0), (16, 22), (7, 31), (10, 38), (0, 44)], [(0, 41), (8, 38), (5, 31), (14, 22), (15, 0)]
    drawn = trimesh.creation.revolve([*outside, *inside, outside[0]], sections=96)
    drawn.export("pawn.stl")
    hers, _ = made(own("pawn.stl", "cone3", ""))
    waist = max(shapely.Polygon(ring).area for ring in hers.solid.slice(31).to_polygons())
    assert waist == pytest.approx(np.pi * 7**2, rel=0.01) and len(hers.solid.decompose()) == 1
    assert len(hers.solid.slice(39).to_polygons()) == 1  # it is solid there now


@pytest.mark.parametrize("degrees", [0.02, 0.3])
def test_a_cone_with_a_slight_tilt_stays_on_its_axis(degrees):
    mesh = trimesh.load_mesh(io.BytesIO(tasks.stl(resolved("quick").design().parts[-1].space)), "stl")
    mesh.apply_transform(trimesh.transformations.rotation_matrix(np.radians(degrees), (1, 0, 0))).export("cone.stl")
    hers, _ = made(own("cone.stl", "cone3", ""))
    assert hers.bounds.mean(axis=0)[:2] == pytest.approx((0, 0), abs=0.05)


def test_an_assembly_leaves_out_a_mesh():
    game = TicTacThree(case={"cover": False}, own=[{"part": "pawn", "file": str(MESHES / "pawn.stl"), "copies": 1}])
    names = " ".join(game.assembly().objects)
    assert "cone1" in names and "pawn" not in names


def test_a_remix_of_meshes_is_rebuilt_and_cured_and_has_no_step_file_of_them(run):
    TicTacThree().part("cone3").export("cone.stl", tolerance=0.01)
    Path("set.yaml").write_text(
        f"own: [{{part: large, file: cone.stl}}, {{part: pawn, file: {MESHES}/pawn.3mf, copies: 2}}]"
    )
    ran = run("build", "set.yaml", "--set", "case.cover=no", "--step", "--out", "set")
    assert ran.status == 0 and ran.err.count("step/ and the assembly there are without your cone3, pawn.") == 1
    solids = {path.name.partition("_")[2] for path in Path("set/step").iterdir()}
    assert solids >= {"assembly.step", "cone2.step", "cone3-space.stl"} and not solids & {"cone3.step", "pawn.step"}
    Path("cone.stl").unlink()
    assert run("build", "set", "--step", "--out", "again").status == 0 and snapshot(Path("again")) == snapshot(
        Path("set")
    )
    assert run("reprint", "set", "--cones", "tight").status == run("check", "set").status == 0
    assert (
        Path("set/stl/tic-tac-three_cone3.stl").read_bytes() != Path("again/stl/tic-tac-three_cone3.stl").read_bytes()
    )


def test_with_ears_on_every_cone_each_inner_one_is_blamed_once(run):
    for name in (cones := ("cone1", "cone2", "cone3")):
        cone = TicTacThree().part(name)
        height = cone.val().BoundingBox().zmax
        for side in (1, -1):
            ear = cq.Solid.makeCone(2.5, 0.8, 0.3 * height, (1.5 * side, 0, 0.66 * height), (0.6 * side, 0, 1))
            cone = cone.union(ear)
        cone.export(f"{name}.step")
    shapes = ", ".join(f"{{part: {name}, file: {name}.step}}" for name in cones)
    ran = run("build", "quick", "--only", "stl", "--set", f"own=[{shapes}]")
    assert ran.status == 1 and re.findall(r"FAILED .*redraw your (\w+)", ran.err) == ["cone1", "cone2"]
    assert ran.err.count("FAILED") == 2
