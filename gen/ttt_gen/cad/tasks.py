"""The work that needs CadQuery. A kernel runs these functions, so importing this module must not load it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from ttt_models.description import laying
from ttt_models.description.recipe import Recipe
from ttt_models.errors import UserError
from ttt_models.files import MARK
from ttt_models.geometry.deferred import Deferred

if TYPE_CHECKING:
    import cadquery as cq

    from ttt_models.description.assembly import Placement


def load_cadquery() -> None:
    try:
        import_module("cadquery")
    except ImportError as error:
        if ".so" not in str(error):
            raise UserError(f"CadQuery cannot be loaded ({error}). Install ttt-models again.") from error
        raise UserError(
            f"CadQuery needs a system library that is missing ({str(error).split(':')[0]}). "
            "On Debian or Ubuntu: sudo apt-get install libgl1 libx11-6 libexpat1"
        ) from error


_solids = LRUCache[Recipe, "cq.Shape"](16)  # for the STEP files that may follow


@cached(_solids, key=lambda recipe: recipe)
def solid(recipe: Recipe) -> "cq.Shape":
    load_cadquery()
    if not recipe.less:
        return recipe.solid()
    from ttt_models.geometry import cq

    uncut = cq.Workplane(obj=solid(recipe.uncut).copy())  # it serves every fit, and cutting marks a shape
    return recipe.finished(Deferred(uncut, "cut", recipe.less.drawn()))


def stl(recipe: Recipe) -> bytes:
    assert not recipe.less, "the modeller meshes the two apart, and cuts one from the other"
    if (mesh := laying.mesh_in(recipe)) and mesh.is_laid:
        return bytes(mesh.data)
    load_cadquery()
    from ttt_gen.cad import meshing
    from ttt_gen.cad.stl import as_solid, of_solid, triangles

    if mesh:
        return of_solid(laying.build_mesh(mesh, as_solid(triangles(stl(mesh.hollow))) if mesh.hollow else None))
    if isinstance(drawn := recipe.drawn(), Deferred):
        return meshing.deferred_to_stl(drawn, replace(recipe, loose=True).finished)
    made = _solids[recipe] = recipe.finished(drawn)
    return meshing.to_stl(made, imported=recipe.imported)


def step(name: str, recipe: Recipe) -> bytes:
    made = solid(recipe)
    import cadquery as cq

    from ttt_models.geometry.step import written

    return written(cq.Assembly(made, name=name), program=MARK)


def step_assembly(name: str, recipes: Mapping[str, Recipe], placements: Sequence["Placement"]) -> bytes:
    solids = {part: solid(recipe) for part, recipe in recipes.items()}
    from ttt_models.description.assembly import assembled
    from ttt_models.geometry.step import written

    return written(assembled(name, solids, placements), program=MARK)
