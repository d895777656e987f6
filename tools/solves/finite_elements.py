"""How an exported part moves under a push: gmsh meshes its STEP file, and CalculiX solves it, with a modulus of 1."""

import math
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from ttt_models.physics.materials import Material
from ttt_models.physics.springs import POISSON

FINE = 2.2  # mm, at a load; elements grow by GROWTH for each millimetre away from it
GROWTH = 0.13
COARSEST = 12.0  # any larger, and the two sides of a curved shell cross
Point = Any  # three numbers
Case = Sequence[tuple[Point, Point]]  # places, and the force at each
PATCH = 1.3  # a load is shared by the nodes within this of its point


def _mesh(step: Path, points: Sequence[Point], mirrors: Sequence[int], fine: float) -> tuple[np.ndarray, np.ndarray]:
    """Nodes, and ten-node tetrahedra in CalculiX's order, of what lies on the positive side of each mirror axis."""
    import gmsh  # it has no build for Linux on ARM

    gmsh.initialize(interruptible=False)
    try:
        gmsh.option.setNumber("General.Terminal", 0)
        solids = gmsh.model.occ.importShapes(str(step))
        if mirrors:
            corner = [0 if axis in mirrors else -2000 for axis in range(3)]
            gmsh.model.occ.intersect(solids, [(3, gmsh.model.occ.addBox(*corner, 4000, 4000, 4000))])
        gmsh.model.occ.synchronize()
        gmsh.model.mesh.setSizeCallback(
            lambda _, __, x, y, z, ___: min(
                COARSEST, fine + GROWTH * min(math.dist((x, y, z), each) for each in points)
            )
        )
        for name, value in (
            ("ElementOrder", 2),
            ("SecondOrderLinear", 1),
            ("MeshSizeExtendFromBoundary", 0),
            ("AngleToleranceFacetOverlap", 0.001),
        ):
            gmsh.option.setNumber(f"Mesh.{name}", value)
        gmsh.model.mesh.generate(3)
        tags, places, _ = gmsh.model.mesh.getNodes()
        nodes = np.zeros((tags.max(), 3))
        nodes[tags - 1] = places.reshape(-1, 3)
        return nodes, gmsh.model.mesh.getElementsByType(11)[1].reshape(-1, 10)[:, [0, 1, 2, 3, 4, 5, 6, 7, 9, 8]] - 1
    finally:
        gmsh.finalize()


def _patch(nodes: np.ndarray, point: Point) -> np.ndarray:
    distance = np.linalg.norm(nodes - point, axis=1)
    return np.flatnonzero(distance < max(PATCH, distance.min() + 0.2))


EDGES = ((0, 1), (1, 2), (2, 0), (0, 3), (1, 3), (2, 3))  # whose middles are an element's last six nodes
FACES = ((1, 2, 3), (0, 2, 3), (0, 1, 3), (0, 1, 2))
SPREAD = 1.5  # mm: stress is averaged this far round, since it has no bound in a sharp corner


@dataclass
class Solution:
    nodes: np.ndarray
    elements: np.ndarray
    moved: np.ndarray

    def along(self, point: Point, direction: Point) -> float:
        return float(self.moved[_patch(self.nodes, point)].mean(axis=0) @ direction)

    def _surface(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The middle, outward area and stress tensor of each outer triangle."""
        triangles = np.sort(self.elements[:, FACES], axis=2).reshape(-1, 3)
        _, first, counts = np.unique(triangles, axis=0, return_index=True, return_counts=True)
        element, opposite = np.divmod(first[counts == 1], 4)
        corners, moved = self.nodes[self.elements[element, :4]], self.moved[self.elements[element]]
        slopes = np.linalg.inv(np.dstack([np.ones((len(corners), 4)), corners]))[:, 1:].transpose(0, 2, 1)
        share = (1 - np.eye(4)[opposite])[:, :, None] / 3
        middles = [4 * (share[:, a] * slopes[:, b] + share[:, b] * slopes[:, a]) for a, b in EDGES]
        gradient = np.einsum("eni,enj->eij", moved, np.hstack([(4 * share - 1) * slopes, np.stack(middles, axis=1)]))
        strain = (gradient + gradient.transpose(0, 2, 1)) / 2
        swelling = POISSON / (1 - 2 * POISSON) * np.trace(strain, axis1=1, axis2=2)[:, None, None] * np.eye(3)
        outward = (
            -slopes[np.arange(len(slopes)), opposite] * np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1]))[:, None]
        )
        return (share * corners).sum(axis=1), outward, (strain + swelling) / (1 + POISSON)

    def breaking(self, material: Material, ignored: Sequence[Point] = ()) -> float:
        """How many times its loads break it. Points in `ignored` are loaded, and their stress is not real."""
        middles, outward, stress = self._surface()
        deviation = stress - np.trace(stress, axis1=1, axis2=2)[:, None, None] * np.eye(3) / 3
        along = np.sqrt(1.5 * (deviation**2).sum(axis=(1, 2))) / material.strength
        pull, shear = stress[:, 2, 2], np.hypot(stress[:, 0, 2], stress[:, 1, 2])
        across = (pull / 2 + np.hypot(pull / 2, shear)) / material.adhesion
        areas = np.linalg.norm(outward, axis=1)
        for point in ignored:
            areas = areas * (np.linalg.norm(middles - point, axis=1) > 2 * PATCH)
        near = KDTree(middles).sparse_distance_matrix(KDTree(middles), SPREAD, output_type="ndarray")
        one, other = near["i"], near["j"]
        weights = areas[other] * ((outward[one] * outward[other]).sum(axis=1) >= 0)  # not the far side of a wall
        used = np.bincount(one, weights * np.maximum(along, across)[other]) / (np.bincount(one, weights) + 1e-12)
        return 1 / used.max()


def solve(
    step: bytes,
    cases: Sequence[Case],
    *,
    mirrors: Sequence[int] = (),
    clamped: Callable[[np.ndarray], np.ndarray] | None = None,
    propped: Sequence[Point] = (),
    fine: float = FINE,
    watched: Sequence[Point] = (),
) -> list[Solution]:
    """A solution for each case, which is a list of (point, force).

    `mirrors` are the axes about which both part and loads are symmetrical. `clamped` picks the nodes that are held;
    without it the loads must balance, and one node is pinned. Or it stands on `propped` points, which hold it up alone.
    The mesh is fine round the loads, and round any `watched` points.
    """
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "part.step").write_bytes(step)
        nodes, elements = _mesh(
            Path(folder, "part.step"),
            [*(point for case in cases for point, _ in case), *propped, *watched],
            mirrors,
            fine,
        )
        used, elements = np.unique(elements, return_inverse=True)
        nodes = nodes[used.astype(int)]
        held: list[tuple[Any, int]] = [
            (node, axis) for axis in mirrors for node in np.flatnonzero(np.abs(nodes[:, axis]) < 1e-5)
        ]
        if clamped:
            held += [(node, axis) for node in np.flatnonzero(clamped(nodes)) for axis in range(3)]
        elif len(propped):
            props = [np.linalg.norm(nodes - point, axis=1).argmin() for point in propped]
            centre, aside = (np.linalg.norm(nodes - point, axis=1).argmin() for point in ((0, 0, 0), (9, 0, 0)))
            held += [*((node, 2) for node in props), (centre, 0), (centre, 1), (aside, 1)]
        else:
            held += [(0, 2)]
        lines = [
            "*NODE,NSET=EVERY",
            *(f"{node},{x:.6f},{y:.6f},{z:.6f}" for node, (x, y, z) in enumerate(nodes, 1)),
            "*ELEMENT,TYPE=C3D10,ELSET=ALL",
            *(
                ",".join(map(str, (n, *corners)))
                for n, corners in enumerate((elements.reshape(-1, 10) + 1).tolist(), 1)
            ),
            f"*MATERIAL,NAME=M\n*ELASTIC\n1.0,{POISSON}\n*SOLID SECTION,ELSET=ALL,MATERIAL=M\n*BOUNDARY",
            *(f"{node + 1},{axis + 1},{axis + 1}" for node, axis in held),
        ]
        for case in cases:
            forces = np.zeros_like(nodes)
            for point, force in case:
                forces[_patch(nodes, point)] += np.array(force) / len(_patch(nodes, point))
            lines += [
                "*STEP\n*STATIC\n*CLOAD,OP=NEW",
                *(f"{node + 1},{axis + 1},{forces[node, axis]:.8f}" for node, axis in np.argwhere(forces)),
                "*NODE PRINT,NSET=EVERY\nU\n*END STEP",
            ]
        Path(folder, "job.inp").write_text("\n".join([*lines, ""]))
        subprocess.run(["ccx", "job"], cwd=folder, check=True, capture_output=True)
        moved = np.loadtxt(Path(folder, "job.dat"), comments="displacements", usecols=(1, 2, 3))
    return [Solution(nodes, elements.reshape(-1, 10), each) for each in np.split(moved, len(cases))]
