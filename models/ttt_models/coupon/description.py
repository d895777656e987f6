"""The coupon's parts, and what must be true of them."""

from dataclasses import replace

from ttt_models.coupon import parts
from ttt_models.coupon.sizes import PEG, PEG_BASE, PEG_HEIGHT, STEPS, THICKNESS, HolePlate
from ttt_models.description.design import Design, Part
from ttt_models.description.recipe import Recipe
from ttt_models.description.requirements import Gap, Path, Requirement, Travel, Weight
from ttt_models.description.scene import Piece, band
from ttt_models.geometry.outline import rectangle
from ttt_models.geometry.pose import SIDEWAYS, UP, at
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import CLEARANCE

MOST_GRAMS = 10.0
TOLERANCE = 0.005
INSTRUCTIONS = (
    "1. Print both parts as they lie, with the profile and filament that you will use for the set.",
    "2. Push the peg into each hole from the numbered side, starting at .50 and working down.",
    "3. Note the smallest number at which it slides in and out without force.",
    "4. Save it: ttt-models calibrate --slides 0.20 --out my-printer.yaml (with your number)",
    "5. Build with it: ttt-models build --printer my-printer.yaml",
)


def design(settings: Settings) -> Design:
    """It does not depend on the clearance or the fits, which it is printed to find."""
    shape = HolePlate(text_size=min(8.0, max(6.5, 11 * settings.nozzle)), wall=max(2.0, 2 * settings.nozzle + 0.05))
    plate, peg = Piece("plate", "coupon"), Piece("peg", "coupon")
    digits = band(THICKNESS + 0.001, THICKNESS + 2)
    requirements: list[Requirement] = [Weight("weight", "coupon", weighed=(plate, peg), most=MOST_GRAMS)]
    for index, gap in enumerate(STEPS):
        inserted, holed = (peg._replace(pose=at(*shape.hole(index), PEG_HEIGHT - 1, flip=True)),), (plate,)
        least, most, bearing = gap - TOLERANCE, gap + TOLERANCE, band(FOOT_RELIEF, THICKNESS)
        requirements += [
            Gap("step", f"gap at {gap:.2f}", moving=inserted, fixed=holed, least=least, within=bearing),
            Travel("step", f"play at {gap:.2f}", moving=inserted, fixed=holed, directions=SIDEWAYS, most=most),
            Path("path", "peg into each hole", moving=inserted, fixed=holed, direction=UP),
        ]
    base = rectangle(PEG_BASE, PEG_BASE, 3).points()
    return Design(
        title="Clearance coupon",
        prefix="coupon",
        settings=settings.changed({"colors.coupon": settings.colors["player1"]}),
        parts=(
            Part(
                name="plate",
                title="Stepped holes",
                recipe=Recipe(parts.plate, shape),
                copies={"coupon": 1},
                footprint=shape.outline.points(),
                height=THICKNESS + 1,
                lettering=digits,
            ),
            Part(
                name="peg",
                title="Gauge",
                recipe=Recipe(parts.peg, PEG),
                copies={"coupon": 1},
                footprint=base,
                height=PEG_HEIGHT,
            ),
        ),
        printer=replace(settings.printer, clearance=CLEARANCE.default),
        overall="plate",
        scenes={},
        instructions=INSTRUCTIONS,
        requirements=tuple(requirements),
        sizes={"plate": (shape.width, shape.depth, THICKNESS)},
    )
