"""No outline reaches the kernel crossing itself, whatever was drawn."""

import numpy as np
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import ndimage

from ttt_models.geometry import arcs, drawing
from ttt_models.geometry.flat import regions
from ttt_models.pictures import outlines, pen
from ttt_models.sets.tic_tac_three.sizes import emblem


def scribble(seed, coarseness):
    """A tangle of lines, or blots with necks and slits of every width."""
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(240, 240)), coarseness)
    noise /= noise.std()
    return pen.redrawn(abs(noise) < 0.15) if seed % 2 else np.pad(ndimage.zoom(noise, 2.5, order=1) > 0.2, 9)


def as_the_kernel_has_it(shape):
    each = (
        [[p for stroke in ring for p in arcs._traced(stroke)] for ring in rings] for rings in arcs.of(regions(shape))
    )
    return shapely.MultiPolygon([(outer, holes) for outer, *holes in each])


@example(seed=1265, coarseness=8.0, kind=drawing.DRAWN, half=29.0, nozzle=0.25)  # two corners are 0.007 mm apart
@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10_000),
    coarseness=st.floats(8, 24),
    kind=st.sampled_from([drawing.DRAWN, drawing.TRACED]),
    half=st.floats(14, 30),
    nozzle=st.sampled_from([0.25, 0.4, 0.6]),
)
def test_no_outline_crosses_itself(seed, coarseness, kind, half, nozzle):
    outline = outlines.of(scribble(seed, coarseness), kind)
    assert shapely.MultiLineString([[*ring, ring[0]] for ring in drawing.rings(outline)]).is_simple
    assert outlines.in_svg(outlines.as_svg(outline)) == outline
    shape = emblem.Window(emblem=outline, half=half, nozzle=nozzle).shape
    for each in (shape.window, shape.face(0.3), shape.back):
        assert shapely.is_valid_reason(as_the_kernel_has_it(each)) == "Valid Geometry"


def test_sides_that_smoothing_would_cross_are_parted():
    x = np.linspace(-4, 4, 81)
    top = 0.04 * np.cos(5 * x) + 0.02 * x**2
    shape = shapely.Polygon([*zip(x, top, strict=True), *zip(x[::-1], top[::-1] - 0.01 - 0.03 * x**2, strict=True)])
    assert shape.is_valid and not shapely.Polygon(arcs.smoothed(shape.exterior.coords, 0.045)).is_valid
    assert emblem._smoothed(shape, 0.045).is_valid
