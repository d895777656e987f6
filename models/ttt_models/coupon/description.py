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
from ttt_models.languages import phrase
from ttt_models.physics.printing import FOOT_RELIEF
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import CLEARANCE

MOST_GRAMS = 10.0
TOLERANCE = 0.005
BUILD_AGAIN = "ttt-models build . --out ."  # a set, from within its own folder
STEPS_OF_THE_TEST = (
    phrase("Print both parts as they lie, with the profile and filament that you will use for the set."),
    phrase("Push the peg into each hole from the numbered side, starting at .50 and working down."),
    phrase("The smallest number at which it slides in and out without force is your number."),
)
INSTRUCTIONS = (
    *(phrase("{number}. {step}", number=number, step=step) for number, step in enumerate(STEPS_OF_THE_TEST, 1)),
    "",
    phrase(
        "Then give your set that number. Each way keeps its other settings, and its printer. Suppose that it is .25:"
    ),
    phrase("- If you have downloaded the set, its guide.html says what to do, under “Test first”."),
    phrase(
        "- If you have built it, run its guide's first command in its folder. As a rule that is: {command}",
        command=f"{BUILD_AGAIN} --clearance 0.25",
    ),
    phrase("- If you have yet to build it, add {flag} to the command that does.", flag="--clearance 0.25"),
    phrase("- In the customiser, type it as the Clearance, under “Your printer”."),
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
        title=phrase("Clearance coupon"),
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
