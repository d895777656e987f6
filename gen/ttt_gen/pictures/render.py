"""Shading a view: a key light with shadows, a fill, and the darkening of corners."""

import io
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.ndimage import uniform_filter

from ttt_gen.measure.body import Load
from ttt_gen.pictures import raster, turf
from ttt_gen.pictures.model import Surface, linear, surfaces
from ttt_models.description.design import Design, Paint
from ttt_models.description.guide import BACKDROP, View
from ttt_models.geometry.fonts import font_file
from ttt_models.geometry.pose import Vector

INK = "#d1342f"
OVERSAMPLE = 1.6
PAINT_LIGHT = 0.72  # the least. Paint takes no shadows, which would leave a narrow line of it grey and ragged
RIPPLE = 0.06  # mm: a dip that is no deeper lies between two facets, and is no crease
_COARSE = 4  # shadows on the ground and in corners are soft, so they are worked out on a coarser grid


@dataclass(frozen=True)
class Camera:
    """A parallel projection into pixels: x right, y down, z toward the viewer."""

    axes: np.ndarray
    scale: float
    shift: np.ndarray

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return (points.reshape(-1, 3) @ (self.scale * self.axes.T) + self.shift).reshape(points.shape)

    @staticmethod
    def framing(points: np.ndarray, azimuth: float, elevation: float, size: tuple[int, int], fill: float) -> "Camera":
        turn, tilt = math.radians(azimuth), math.radians(elevation)
        toward = np.array([math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)])
        right = np.array([math.cos(turn), math.sin(turn), 0.0])
        axes = np.array([right, np.cross(right, toward), toward])
        seen = axes @ points.T
        low, high = seen.min(axis=1), seen.max(axis=1)
        scale = fill * float((np.array(size) / np.maximum(high - low, 1e-6)[:2]).min())
        return Camera(axes, scale, np.array([*size, 0]) / 2 - scale * (low + high) / 2)


def _blurred(values: np.ndarray, width: float) -> np.ndarray:
    size = max(1, round(width)) | 1
    return uniform_filter(uniform_filter(values, size, mode="nearest"), size, mode="nearest")


def _openness(depth: np.ndarray, reach: float, full: float, *, least: float = 0.0) -> np.ndarray:
    """Less than 1 where a pixel lies behind its neighbours, and back to 1 where they are far in front of it."""
    step, (height, width) = max(1, round(reach)), depth.shape
    padded, shut = np.pad(depth / np.float32(full), step, "reflect", reflect_type="odd"), np.zeros_like(depth)

    def beside(down: int, right: int) -> np.ndarray:
        return padded[step + down : step + down + height, step + right : step + right + width]

    for down, right in ((step, 0), (0, step)):
        sunk = np.maximum((beside(down, right) + beside(-down, -right)) / 2 - beside(0, 0) - least / full, 0)
        shut += sunk / (1 + sunk * sunk * sunk)
    return 1 - 0.55 * shut


def _enlarged(values: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    return np.asarray(Image.fromarray(values.astype(np.float32)).resize(size, Image.Resampling.BILINEAR))


def _sunlight(triangles: np.ndarray, view: View, camera: Camera, side: int) -> tuple[Camera, Callable[..., np.ndarray]]:
    """The key light, and a function that says which points of the picture it reaches."""
    sun = Camera.framing(triangles.reshape(-1, 3), view.azimuth - 48, 52, (side, side), 0.98)
    corners = sun(triangles)
    faces, depth = raster.rasterise(corners[raster.facing_viewer(corners)], side, side)
    depth[faces < 0] = -np.inf
    matrix = sun.axes @ camera.axes.T * (sun.scale / camera.scale)
    rows = np.column_stack([matrix, sun.shift - matrix @ camera.shift]).astype(np.float32)

    def reaches(x: np.ndarray, y: np.ndarray, z: np.ndarray, slack: np.ndarray | float) -> np.ndarray:
        u, v, w = (a * x + b * y + c * z + d for a, b, c, d in rows)
        index = np.clip(v + 0.5, 0, side - 1).astype(np.int32) * side + np.clip(u + 0.5, 0, side - 1).astype(np.int32)
        return (w + slack >= depth.take(index)).astype(np.float32)

    return sun, reaches


def _shaded(view: View, parts: list[Surface], size: tuple[int, int], backdrop: str) -> tuple[Image.Image, Camera]:
    if view.turf:
        parts += turf.grass(np.concatenate([part.triangles for part in parts]), view.turf, backdrop)
    triangles, normals = (np.concatenate([part[index] for part in parts]) for index in (0, 1))
    counts = [len(part.triangles) for part in parts]
    tints = np.repeat([part.color for part in parts], counts, axis=0)
    is_paint = np.repeat([part.is_paint for part in parts], counts)
    marks = np.array([end for mark in view.arrows + view.lines for end in mark]).reshape(-1, 3)
    camera = Camera.framing(np.vstack([triangles.reshape(-1, 3), marks]), view.azimuth, view.elevation, size, 0.86)
    (width, height), (sun, reaches) = size, _sunlight(triangles, view, camera, round(0.6 * max(size)))

    corners = camera(triangles)
    front = raster.facing_viewer(corners)
    corners, normals, tints, is_paint = corners[front], normals[front], tints[front], is_paint[front]
    faces, depth = raster.rasterise(corners, width, height)
    covered = np.flatnonzero(faces >= 0)
    face, z = faces.take(covered), depth.take(covered)
    y, x = (axis.astype(np.float32) for axis in np.divmod(covered, width))

    def across(values: np.ndarray) -> np.ndarray:
        a, b, c = raster.planes(corners, values).astype(np.float32)
        return np.clip(a.take(face) * x + b.take(face) * y + c.take(face), 0, 1)

    # The ground: the plane under the lowest piece, with soft shadows on it.
    rows, columns = np.mgrid[0:height:_COARSE, 0:width:_COARSE].astype(np.float32)
    up, on_ground = camera.axes[:, 2], camera(np.array([0, 0, triangles[:, :, 2].min()]))
    ground = on_ground[2] - (up[0] * (columns - on_ground[0]) + up[1] * (rows - on_ground[1])) / up[2]
    shade = _blurred(reaches(columns, rows, ground, 0.0), width / 260)
    relief = np.where(faces[::_COARSE, ::_COARSE] >= 0, depth[::_COARSE, ::_COARSE], ground).astype(np.float32)
    openness = _blurred(_openness(relief, width / 500, 0.006 * width), width / 600)
    glow = (0.62 + 0.38 * shade) * (0.4 + 0.6 * openness)
    # This picks out ribs, seams and engraving.
    creases = _openness(depth, width / 600, 0.0016 * width, least=RIPPLE * camera.scale).take(covered)

    key, toward = sun.axes[2], camera.axes[2]
    halfway, side = (key + toward) / np.linalg.norm(key + toward), camera.axes[0]
    direct = across(normals @ key)
    lit = np.ones(width * height, dtype=np.float32)
    lit[covered] = reaches(x, y, z, 0.8 + 1.1 / np.maximum(direct, 0.15))
    lit = uniform_filter(lit.reshape(height, width), 3 + 2 * (width // 1000)).take(covered)
    ambient = across(0.4 + 0.13 * normals[:, :, 2] + 0.09 * normals @ side + 0.08 * normals @ toward)
    light = (ambient + 0.68 * direct * lit) * _enlarged(openness, size).take(covered) * creases
    light = np.where(is_paint.take(face), PAINT_LIGHT + (1 - PAINT_LIGHT) * direct, light)
    gloss = across(normals @ halfway) ** 18 * lit * 0.09 + 0.03 * light

    gamma = (255 * np.linspace(0, 1, 4096) ** (1 / 2.2) + 0.5).astype(np.uint8)
    floor, bands = _enlarged(glow, size), []
    for channel, paper in enumerate(linear(backdrop)):
        values = floor * np.float32(paper)
        values.put(covered, tints[:, channel].astype(np.float32).take(face) * light + gloss)
        bands.append(Image.fromarray(gamma.take((values * 4095).astype(np.int32), mode="clip")))
    return Image.merge("RGB", bands), camera


def font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(font_file()), round(size), layout_engine=ImageFont.Layout.BASIC)


def _annotate(image: Image.Image, view: View, camera: Camera, spot: Vector | None) -> None:
    draw, pen = ImageDraw.Draw(image), image.width / 110

    def dot(point: np.ndarray, radius: float, **style: object) -> None:
        draw.ellipse([*(point - radius), *(point + radius)], **style)  # type: ignore[arg-type]

    for mark in view.lines + view.arrows:
        start, end = camera(np.array(mark, dtype=float))[:, :2]
        if mark in view.arrows:
            along = 3.2 * pen * (end - start) / np.linalg.norm(end - start)
            wing, tip, end = 0.55 * np.array([-along[1], along[0]]), end, end - along
            draw.polygon([*tip, *(end + wing), *(end - wing)], fill=INK)
        draw.line([*start, *end], fill=INK, width=round(pen))
        for point in (start, end):
            dot(point, pen / 2, fill=INK)
    for place, label in view.labels:
        point = camera(np.array(place, dtype=float))[:2]
        dot(point, 1.6 * pen, fill=INK if label == view.labels[0][1] else "#30343b")
        draw.text(tuple(point), label, fill="white", font=font(2.2 * pen), anchor="mm")
    if spot:
        dot(camera(np.array(spot))[:2], 5 * pen, outline=INK, width=round(0.6 * pen))


def render(
    view: View,
    load: Load,
    colors: Mapping[str, str],
    size: tuple[int, int],
    *,
    backdrop: str = BACKDROP,
    spot: Vector | None = None,
    paints: Mapping[str, Paint] | None = None,
) -> Image.Image:
    """A picture of `view`, with `spot` ringed."""
    large = (round(OVERSAMPLE * size[0] / _COARSE) * _COARSE, round(OVERSAMPLE * size[1] / _COARSE) * _COARSE)
    image, camera = _shaded(view, list(surfaces(view, load, colors, paints or {})), large, backdrop)
    _annotate(image, view, camera, spot)
    return image.resize(size, Image.Resampling.HAMMING)


def of_set(view: View, design: Design, load: Load, size: tuple[int, int], backdrop: str) -> Image.Image:
    """In the colours that it will print in."""
    return render(view, load, design.settings.colors, size, backdrop=backdrop, paints=design.hollows | design.paints)
