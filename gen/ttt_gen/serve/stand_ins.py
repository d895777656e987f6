"""Meshes to show at once, while CadQuery makes the real ones. Nothing here is ever measured or downloaded."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import trimesh
from trimesh.exchange.stl import export_stl

from ttt_gen.cad.modeller import Modeller
from ttt_gen.measure.body import Body
from ttt_gen.pictures.glb import Shown
from ttt_models.description.design import Design, Part
from ttt_models.reading import keys

GALLERY = Path(__file__).with_name("gallery")  # a picture and a rough cone of each team. tools/gallery.py makes them


@cache
def _ready_made(team: str) -> Body | None:
    file = GALLERY / f"{team}.ply"
    return Body(team, export_stl(trimesh.load_mesh(file))) if file.is_file() else None


def _width(design: Design) -> float:
    return float(np.ravel(design.sizes[design.overall])[0])


def _scaled(body: Body, part: Part, growth: float) -> Shown:
    """To the part's own size if that is known, or else as the whole set has grown."""
    if not (part.footprint and part.height):
        return Shown(body, (growth, growth, growth))
    x, y, z = np.append(np.ptp(part.footprint, axis=0), part.height) / np.ptp(body.bounds, axis=0)
    return Shown(body, (x, y, z))


def _candidates(part: Part, design: Design, earlier: Sequence[Design], modeller: Modeller) -> Iterator[Shown]:
    """The most alike first."""

    if body := modeller.finished(part.name, part.recipe):
        yield Shown(body)
    for old in earlier:
        found = (modeller.finished(part.name, each.recipe) for each in old.parts if each.name == part.name)
        yield from (_scaled(body, part, _width(design) / _width(old)) for body in found if body)
    if part.form:
        forms = (part.form, *(field.default for field in keys.every_field().values() if field.gallery))
        yield from (_scaled(body, part, 1.0) for body in map(_ready_made, forms) if body)


def find(design: Design, earlier: Sequence[Design], modeller: Modeller) -> dict[str, Shown]:
    """For each part that has anything like it."""
    found = {part.name: next(_candidates(part, design, earlier, modeller), None) for part in design.parts}
    return {name: shown for name, shown in found.items() if shown}
