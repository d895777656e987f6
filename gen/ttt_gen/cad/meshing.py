"""From a solid to triangles.

The mesher strays further than it is asked to beside a hole or notch in a cone's face. So each mesh is measured against
its solid, and any face that strays is meshed again more finely. The last try stands.
"""

import math
import operator
from collections.abc import Callable, Collection, Iterator

import cadquery as cq
import numpy as np
from manifold3d import Manifold
from OCP.BRep import BRep_Tool
from OCP.BRepAdaptor import BRepAdaptor_Surface
from OCP.BRepMesh import BRepMesh_IncrementalMesh
from OCP.BRepTools import BRepTools
from OCP.GeomAbs import GeomAbs_BSplineSurface, GeomAbs_Cone
from OCP.gp import gp_Pnt
from OCP.IMeshTools import IMeshTools_Parameters
from OCP.Poly import Poly_Triangulation
from OCP.ShapeAnalysis import ShapeAnalysis_Surface
from OCP.StlAPI import StlAPI_Writer
from OCP.TopLoc import TopLoc_Location

from ttt_gen.cad import stl
from ttt_models.description.requirements import CHORD_ERROR
from ttt_models.files import scratch_file
from ttt_models.geometry.deferred import Deferred, Solid

FREE_FORM = 0.1  # mm that a face which curves both ways may stray. The chord error would take megabytes there
ANGLE = 0.6  # radians
FINER = (1.0, 0.9, 0.6, 0.4, 0.25)  # of the chord error: what the mesher is asked for at each try
MIDDLES = np.array([(1 / 3, 1 / 3, 1 / 3), (0.5, 0.5, 0), (0, 0.5, 0.5), (0.5, 0, 0.5)])  # of a facet and its sides
OPERATIONS = {"cut": operator.sub, "fuse": operator.add, "intersect": operator.xor}  # as manifold writes them


def _is_free_form(face: cq.Face) -> bool:
    """Whether it is a spline that curves both ways."""
    surface = BRepAdaptor_Surface(face.wrapped)
    return surface.GetType() == GeomAbs_BSplineSurface and min(surface.UDegree(), surface.VDegree()) > 1


def _asking(deflection: float) -> IMeshTools_Parameters:
    wanted = IMeshTools_Parameters()
    wanted.Deflection, wanted.Angle, wanted.InParallel = deflection, ANGLE, True
    return wanted


def _facets(face: cq.Face) -> Poly_Triangulation | None:
    return BRep_Tool.Triangulation_s(face.wrapped, TopLoc_Location())


def _mesh_ahead(faces: Collection[cq.Face], *, finer: float = 1.0) -> None:
    """Before their solid's other faces. They then keep these facets."""
    wanted = _asking(finer * CHORD_ERROR)
    wanted.EnableControlSurfaceDeflectionAllSurfaces = finer < 1  # it then splits facets that cut across a cone
    BRepMesh_IncrementalMesh(cq.Compound.makeCompound(faces).wrapped, wanted)
    for facets in filter(None, map(_facets, faces)):
        facets.Deflection(0)  # or the mesher would take them for too coarse, and replace them


def _triangles(shape: cq.Shape, *, plain: list[cq.Face], strayed: list[cq.Face], finer: float) -> np.ndarray:
    """Face by face. Those that are not `plain` are free-form, and those that have `strayed` are meshed `finer`."""
    wanted = _asking(CHORD_ERROR)
    BRepTools.Clean_s(shape.wrapped)
    if strayed:
        _mesh_ahead(strayed, finer=finer)
    if 0 < len(plain) < len(shape.Faces()):
        _mesh_ahead(plain)
        wanted.DeflectionInterior, wanted.AngleInterior = FREE_FORM, math.pi
    BRepMesh_IncrementalMesh(shape.wrapped, wanted)
    with scratch_file("part.stl") as path:
        writer = StlAPI_Writer()
        writer.ASCIIMode = False
        writer.Write(shape.wrapped, str(path))
        return stl.triangles(path.read_bytes())


def _off_surface(face: cq.Face, points: np.ndarray) -> float:
    """How far the furthest point is from a face's surface. Most are cones, for which all are done at once."""
    surface = BRepAdaptor_Surface(face.wrapped)
    if surface.GetType() == GeomAbs_Cone:
        cone = surface.Cone()
        points, axis = points - cone.Apex().Coord(), np.array(cone.Axis().Direction().Coord())
        along, out = np.abs(points @ axis), np.linalg.norm(np.cross(points, axis), axis=1)
        return float(np.abs(out * math.cos(cone.SemiAngle()) - along * abs(math.sin(cone.SemiAngle()))).max())
    exact, furthest = ShapeAnalysis_Surface(BRep_Tool.Surface_s(face.wrapped)), 0.0
    last = exact.ValueOfUV(gp_Pnt(*points[0]), 1e-6)
    for point in points.tolist():
        last = exact.NextValueOfUV(last, gp_Pnt(*point), 1e-6, CHORD_ERROR)  # it looks further only if that is too far
        furthest = max(furthest, exact.Gap())
    return furthest


def _straying(shape: cq.Shape, plain: set[cq.Face], triangles: np.ndarray) -> Iterator[cq.Face]:
    """The faces that are further than the chord error from the middle of one of their facets, or of its sides."""
    start = 0
    for face in shape.Faces():
        if not (facets := _facets(face)):
            continue
        own, start = triangles[start : start + facets.NbTriangles()], start + facets.NbTriangles()
        # The mesher's own figure is never too small, but counts a slip along the surface too. We have cleared some.
        in_doubt = face in plain and not 0 < facets.Deflection() <= CHORD_ERROR and face.geomType() != "PLANE"
        if in_doubt and _off_surface(face, (MIDDLES @ own).reshape(-1, 3)) > CHORD_ERROR:
            yield face


def _fine_enough(shape: cq.Shape) -> np.ndarray:
    plain, strayed = [face for face in shape.Faces() if not _is_free_form(face)], list[cq.Face]()
    for finer in FINER:
        triangles = _triangles(shape, plain=plain, strayed=strayed, finer=finer)
        if not (straying := list(_straying(shape, set(plain), triangles))):
            break
        strayed += [face for face in straying if face not in strayed]
    return triangles


def to_stl(shape: cq.Shape, *, imported: bool = False) -> bytes:
    triangles = _fine_enough(shape)
    if imported and stl.is_open(triangles):
        # The mesher drops a cone's face whose seam ends in a notch, as Fusion draws some. As a spline it is kept.
        triangles = _fine_enough(shape.toNURBS())
    return stl.written(triangles)


def deferred_to_stl(whole: Deferred, finished: Callable[[Solid], cq.Shape]) -> bytes:
    """Each of its solids is `finished`, and meshed by itself."""

    def meshed(solid: Solid) -> Manifold:
        if isinstance(solid, Deferred):
            return OPERATIONS[solid.operation](meshed(solid.first), meshed(solid.second))
        return stl.as_solid(_fine_enough(finished(solid)))

    return stl.of_solid(meshed(whole))
