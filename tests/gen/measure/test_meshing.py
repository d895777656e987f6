"""The meshes against the exact solids that they came from."""

from dataclasses import replace

import numpy as np
import pytest

from support import resolved
from ttt_gen.cad import tasks
from ttt_gen.measure.body import Body
from ttt_models.sets.tic_tac_three.parts.holder import EASE, WAIST


@pytest.mark.slow
@pytest.mark.parametrize("settings", [("default",), ("lawn",), ("large", "scale=2", "printer.bed=400x400x400")])
def test_no_facet_strays_more_than_the_chord_error_from_its_surface(settings):
    from OCP.BRep import BRep_Tool
    from OCP.BRepMesh import BRepMesh_IncrementalMesh
    from OCP.gp import gp_Pnt
    from OCP.ShapeAnalysis import ShapeAnalysis_Surface
    from OCP.TopLoc import TopLoc_Location

    from ttt_gen.cad import meshing

    errors = []
    for part in resolved(*settings).design().parts:
        solid = tasks.solid(part.recipe).copy()
        assert solid.isValid()
        BRepMesh_IncrementalMesh(solid.wrapped, meshing.DEFLECTION, False, meshing.ANGLE, False)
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


@pytest.mark.parametrize("microns", [1, 3, 5])
def test_three_edges_that_nearly_meet_give_a_sound_mesh(modeller, microns):
    recipe = next(part.recipe for part in resolved("mini").design().parts if part.name == "cone-case")
    holder = recipe.sizes
    # Under the plate, the stem's edge meets the waist's just inside the middle lobe's.
    crossing = np.sqrt((holder.lobe - EASE) ** 2 - (WAIST * holder.lobe - EASE) ** 2)
    nearly = replace(holder, knob_radius=holder.knob_radius + crossing + EASE - holder.stem - microns / 1000)
    assert Body("holder", modeller.kernel.submit(tasks.stl, replace(recipe, sizes=nearly)).result()).defects == {}
