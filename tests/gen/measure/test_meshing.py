"""The meshes against the exact solids that they came from."""

import io

import numpy as np
import pytest
import trimesh

from support import block, body, resolved
from ttt_gen.cad import stl, tasks
from ttt_gen.checks import parts
from ttt_gen.checks.run import results_of
from ttt_gen.measure.body import Body
from ttt_models.errors import PartError


@pytest.mark.extended
@pytest.mark.parametrize(
    "settings",
    [
        ("default",),
        ("mini",),
        ("lawn",),
        ("large", "scale=2", "printer.bed=400x400x400"),
        ("large", "case.cover=false", "teams.player1=M"),
    ],
)
def test_no_facet_strays_more_than_the_chord_error_from_its_surface(settings):
    from OCP.BRep import BRep_Tool
    from OCP.gp import gp_Pnt
    from OCP.ShapeAnalysis import ShapeAnalysis_Surface
    from OCP.TopLoc import TopLoc_Location

    from ttt_gen.cad import meshing

    errors = []
    for part in resolved(*settings).design().parts:
        solid = tasks.solid(part.recipe).copy()
        assert solid.isValid()
        meshing.to_stl(solid)  # which leaves its facets on each face
        for face in (face for face in solid.Faces() if face.geomType() != "PLANE"):
            place, exact = TopLoc_Location(), ShapeAnalysis_Surface(BRep_Tool.Surface_s(face.wrapped))
            mesh = BRep_Tool.Triangulation_s(face.wrapped, place)
            nodes = np.array(
                [mesh.Node(i + 1).Transformed(place.Transformation()).Coord() for i in range(mesh.NbNodes())]
            )
            corners = nodes[np.array([mesh.Triangle(i + 1).Get() for i in range(mesh.NbTriangles())]) - 1]
            for point in np.vstack([corners.mean(axis=1), (corners + np.roll(corners, 1, axis=1)).reshape(-1, 3) / 2]):
                exact.ValueOfUV(gp_Pnt(*point), 1e-6)
                errors.append(exact.Gap())
    assert 0.005 < max(errors) <= 0.02


@pytest.mark.extended
@pytest.mark.parametrize("microns", [1, 3])
def test_three_edges_that_nearly_meet_give_a_sound_mesh(microns):
    import cadquery as cq

    from ttt_gen.cad import meshing

    # A pyramid whose tip is cut off, to leave a face with no area in an STL's precision.
    tip = cq.Workplane().polygon(3, 20).workplane(offset=20).polygon(3, microns / 20_000).loft()
    assert Body("tip", meshing.to_stl(tip.val())).defects == {}


def test_a_mesh_that_is_not_closed_is_a_part_s_error_when_it_is_cut():
    cube = stl.triangles(body(block((0, 0, 0), (1, 1, 1))).data)
    with pytest.raises(PartError, match="not closed"):
        stl.cut(stl.written(cube[1:]), stl.written(cube))


@pytest.mark.extended
def test_a_large_carved_cone_has_no_triangle_with_its_corners_in_a_line(modeller):
    sizes = ("cones.diameters=33,39.4,68.4", "scale=1.17", "fits.nest=0.03", "printer.clearance=0.31")
    design = resolved(None, *sizes, "printer.bed=700x700x500", "printer.nozzle=0.8", "teams.player1=M").design()
    mesh = trimesh.load_mesh(io.BytesIO(modeller.model(design)("cone3-mark1").data), "stl")
    assert mesh.is_volume and mesh.area_faces.min() > 1e-8


@pytest.mark.extended
def test_no_facet_cuts_across_a_sunk_floor_and_thins_the_wall(modeller):
    sizes = ("cones.diameters=16.1,24.9,30.5", "scale=1.45", "fits.nest=-0.01", "printer.clearance=0.23")
    design = resolved("quick", *sizes, "printer.nozzle=0.5", "teams.player2=dinosaur").design()
    part = next(part for part in design.parts if part.name == "cone2-dinosaur")
    mesh = modeller.model(design)(part.name)
    assert all(found.passed for found in results_of(parts.by_itself(part), design, lambda _: mesh))
