"""The default parts in a second slicer, which shares no code with the first."""

import io
import math
import os
import re
import subprocess
from collections import Counter
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import trimesh
from manifold3d import CrossSection, Manifold

from support import MATCHES, ROOT, contents, extended, program, stl
from ttt_gen.checks.meshes import Meshes
from ttt_gen.plates import arrange, threemf
from ttt_models.description.scene import Piece
from ttt_models.sets.tic_tac_three.sizes.cones import TAPER

UNPACKED = ROOT / ".cura"  # by .ci/run, in place of installing Cura
RESOURCES = f"{UNPACKED if UNPACKED.exists() else ''}/usr/share/cura/resources"
FILAMENT = 1.75
USUAL_ANGLE, CONES_ANGLE = 50, 60
SUPPORTED = ";TYPE:SUPPORT"
TAGS = ("vertices", "triangles")
# The engine works out no formulas, so what follows from two walls, four solid layers and 15% infill is given too.
SETTINGS = {
    **dict.fromkeys(("machine_width", "machine_depth", "machine_height"), 220),
    **dict.fromkeys(("layer_height", "layer_height_0", "infill_sparse_thickness"), 0.2),
    **dict.fromkeys(("top_layers", "bottom_layers", "initial_bottom_layers"), 4),
    "wall_line_count": 2,
    "infill_line_distance": 5.33,
    "adhesion_type": "none",
    "support_enable": "true",
    "material_diameter": FILAMENT,
}


@pytest.fixture
def cura(tmp_path):
    def gcode(model, angle):
        (tmp_path / "part.stl").write_bytes(model)
        given = [
            word for key, value in {**SETTINGS, "support_angle": angle}.items() for word in ("-s", f"{key}={value}")
        ]
        printer = ["-j", f"{RESOURCES}/definitions/fdmprinter.def.json"]
        command = [program("CuraEngine"), "slice", *printer, *given, "-e0", *given, "-l", "part.stl", "-o", "out.gcode"]
        search = {"CURA_ENGINE_SEARCH_PATH": f"{RESOURCES}/definitions:{RESOURCES}/extruders"}
        subprocess.run(command, cwd=tmp_path, env=os.environ | search, check=True, capture_output=True)
        return (tmp_path / "out.gcode").read_text()

    return gcode


def extruded(code):
    """Millimetres of filament."""
    runs = (re.findall(r"(?m)^G1 .*E([\d.]+)$", run) for run in code.split("G92 E0"))
    return sum(max(map(float, run), default=0) for run in runs)


@pytest.mark.extended
def test_cura_draws_no_supports_and_agrees_with_the_estimated_weight(cura, checked):
    good, grams, estimate = checked(), 0.0, 0.0
    for part in good.design.parts:
        # The guide tells Cura's users to leave supports off, for the cones' sake.
        code = cura(good.load(part.name).data, CONES_ANGLE if re.fullmatch(r"cone\d", part.name) else USUAL_ANGLE)
        assert SUPPORTED not in code, part.name
        length, copies = extruded(code), sum(part.copies.values())
        grams += copies * length * math.pi * FILAMENT**2 / 4 * good.design.printer.material.density / 1000
        estimate += copies * Meshes(good.design, good.load).grams((part.piece,))
    assert grams <= 145 and estimate == pytest.approx(grams, rel=0.08)


@pytest.mark.parametrize("settings", [MATCHES[0], *map(extended, MATCHES[1:])], ids=" ".join)
@pytest.mark.extended
def test_no_carving_draws_supports_at_cura_s_usual_angle(cura, checked, settings):
    """The hollow is the plain cone's, so it is filled, and the carving is all that is sliced."""
    found = checked(*settings)
    for part in (part for part in found.design.parts if part.variant_of == "cone2"):
        cone, size = found.load(part.name).solid, part.space.sizes
        profile = [(0, 0), (size.mouth, 0), (size.mouth - size.knee * TAPER, size.knee), (0, size.apex)]
        hollow = CrossSection([profile]).revolve(96).scale((1.01, 1.01, 1.01))
        assert SUPPORTED not in cura(stl(cone + hollow), USUAL_ANGLE), part.name


@pytest.mark.extended
def test_cura_slices_an_emblem_s_two_volumes_as_the_whole_part(cura, checked):
    """Its engine takes no 3MF, so it is given the one mesh that Cura reads from the plate."""
    found = checked(None, "lid.emblem=o", "colors.ground=white")
    (plate,) = arrange.arrange(found.design, found.load, Counter([Piece("case-x", "player1")]))
    model = fromstring(contents(io.BytesIO(threemf.write(plate, found.design, found.load, "")))["3D/3dmodel.model"])
    vertices, faces = ([list(each.attrib.values()) for each in model.find(f".//{{*}}{tag}")] for tag in TAGS)
    mesh = trimesh.Trimesh(np.array(vertices, float), np.array(faces, int), process=False)
    halves, whole = (cura(data, USUAL_ANGLE) for data in (mesh.export(file_type="stl"), found.load("case-x").data))
    assert halves.count(";LAYER:") == whole.count(";LAYER:") and SUPPORTED not in halves
    assert extruded(halves) == pytest.approx(extruded(whole), rel=0.01)


def test_the_control_a_domed_cavity_does_draw_supports(cura):
    assert SUPPORTED in cura(stl(Manifold.cylinder(20, 16, 16, 64) - Manifold.sphere(13, 64)), CONES_ANGLE)
