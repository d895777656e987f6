"""How an exported part moves under a push: gmsh meshes its STEP file, and CalculiX solves it, with a modulus of 1."""

import math
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from support import program
from ttt_models.physics.springs import POISSON

FINE = 2.2  # mm, at a load; elements grow by GROWTH for each millimetre away from it
GROWTH = 0.13
COARSEST = 12.0  # any larger, and the two sides of a curved shell cross
PATCH = 1.3  # a load is shared by the nodes within this of its point


def _mesh(step, points, mirrors, fine):
    """Nodes, and ten-node tetrahedra in CalculiX's order, of what lies on the positive side of each mirror axis."""
    gmsh = pytest.importorskip("gmsh", reason="gmsh has no build for Linux on ARM", exc_type=ModuleNotFoundError)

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


def _patch(nodes, point):
    distance = np.linalg.norm(nodes - point, axis=1)
    return np.flatnonzero(distance < max(PATCH, distance.min() + 0.2))


@dataclass
class Solution:
    nodes: np.ndarray
    moved: np.ndarray

    def along(self, point, direction):
        return float(self.moved[_patch(self.nodes, point)].mean(axis=0) @ direction)

    def strain(self, start, end):
        """Between the nodes nearest to two points."""
        a, b = (np.linalg.norm(self.nodes - point, axis=1).argmin() for point in (start, end))
        line = self.nodes[b] - self.nodes[a]
        return float((self.moved[b] - self.moved[a]) @ line / (line @ line))


def solve(step: bytes, cases, *, mirrors=(), clamped=None, fine=FINE):
    """A solution for each case, which is a list of (point, force).

    `mirrors` are the axes about which both part and loads are symmetrical. `clamped` picks the nodes that are held;
    without it the loads must balance, and one node is pinned.
    """
    solver = program("ccx")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "part.step").write_bytes(step)
        nodes, elements = _mesh(
            Path(folder, "part.step"), [point for case in cases for point, _ in case], mirrors, fine
        )
        used, elements = np.unique(elements, return_inverse=True)
        nodes = nodes[used.astype(int)]
        held = [(node, axis) for axis in mirrors for node in np.flatnonzero(np.abs(nodes[:, axis]) < 1e-5)]
        held += [(node, axis) for node in np.flatnonzero(clamped(nodes)) for axis in range(3)] if clamped else [(0, 2)]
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
        subprocess.run([solver, "job"], cwd=folder, check=True, capture_output=True)
        moved = np.loadtxt(Path(folder, "job.dat"), comments="displacements", usecols=(1, 2, 3))
    return [Solution(nodes, each) for each in np.split(moved, len(cases))]
