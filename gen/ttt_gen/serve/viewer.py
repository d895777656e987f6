"""The 3D view, and the models that it fetches."""

import secrets

from nicegui import ui
from nicegui.elements.scene.scene_object3d import Object3D

from ttt_models.scene import BACKDROP

EYE = (1.0, -3.7, 2.4)  # a model has a radius of 1
KEPT = 3  # models for each tab: the browser may still be fetching one just before the latest

models: dict[str, bytes] = {}  # by a name that only one tab knows


class _Model(Object3D, component="viewer.js"):
    pass


class Viewer:
    def __init__(self) -> None:
        self._names: list[str] = []
        camera = ui.scene.perspective_camera(fov=30, near=0.05, far=50)
        with ui.scene(grid=False, background_color=BACKDROP, camera=camera, fps=30) as scene:
            self._model = _Model(scene.id, None, BACKDROP)
        scene.classes("!absolute inset-0 w-full h-full").move_camera(*EYE, duration=0)
        scene.client.on_delete(lambda: self._forget(0))

    def show(self, model: bytes, backdrop: str) -> None:
        self._names.append(secrets.token_hex(16))
        models[self._names[-1]] = model
        self._forget(KEPT)
        self._model.args[1:] = shown = f"/model/{self._names[-1]}.glb", backdrop  # for a scene not yet running
        self._model.run_method("show", *shown)

    def _forget(self, keep: int) -> None:
        while len(self._names) > keep:
            del models[self._names.pop(0)]
