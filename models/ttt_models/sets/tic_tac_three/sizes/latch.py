r"""The latch. A slit in the floor frees a length of the board's wall as a spring, with a button and two barbs on it.

    From above                                  Through a barb          Facing it
    ======.___.====.        .====.___.======  cover    |  |\ |          |      |
    _______/_\____|  button  |____/_\_______      wall |  | \| lead     |      |
      ____________________________________    wall     |  | /| seat     |____ /  catch
    (____________________________________)    slit     |  | | | lip

The lip seats on a slope, so that the cover cannot rattle. A pull would push the barb back along that slope, so each
barb also has a wing, whose underside rises along the wall. That is square to the spring's way, yet needs no support.

The barbs never change. `fits.latch` moves the cover's lip, which is what they hook over.
"""

from dataclasses import dataclass

from ttt_models.physics import printing, springs
from ttt_models.physics.springs import Duty, Spring
from ttt_models.sets.tic_tac_three.settings import LATCH_FIT, LID_FIT
from ttt_models.settings.chosen import Settings
from ttt_models.settings.schema import CLEARANCE

REACH = 1.42  # of a barb from the wall. A button never needs to move it further than this
ENGAGEMENTS = (0.92, 1.04)  # as printed, untuned. A thin spring needs the deeper, as a wall's error tells more on it
LEAST_ENGAGEMENT = 0.72  # a pull pushes a barb back by the room under its catch, and what is left must bear it
GENTLE_WALL = 8.0  # a lower one has so steep a lead that a deeper hook would be hard to shut
LIP_ROOM = 0.18  # the least, as printed. The wall is a spring there, so a fat lip only leans on it
LEAST_REACH = 0.6  # of a hook, with the cover to the other side: sag must take under a quarter of it
LEAST_SLACK = 0.02
WING = 1.6  # its width
GUIDE = 0.3  # beside a button, as printed: however loose the skirt, the cover lies no further along the wall
SAG = 0.1  # of a wing's underside
# Under the catch, as printed. With the usual play it leaves half a layer for the steps of the two printed slopes.
CATCH_ROOM = GUIDE + SAG + 0.02
BARB_WIDTH = 3.0
CREST = 0.55  # the height of a barb's flat. Any less, and the tip of a wing on a low wall breaks off
CREST_SHARE = 0.43  # of the wall's height. Near the middle, the spring does not twist
LOWEST_CATCH = 1.55  # which leaves the cover a lip below it
SIDE_ROOM = 0.7  # beside a barb in its pocket, and beside a fingertip on the button
BUTTON_SHARE = 0.4  # of a cell's width
BUTTON_WIDTHS = (11.0, 24.0)
SPARE_SLIT = 0.07
OVERRUN = 0.9  # of the slit at each end. The wings stiffen the spring, and this takes that back
CORNER_BITE = 0.12  # what that takes from the wall of a tight corner. A wall with less to spare has half the overrun

# The press that moves a barb by its whole reach. A larger case gets a firmer one, as more hangs from it.
PRESSES = (11.2, 14.5)  # N
PRESS_PER_PITCH = 0.318  # N for each millimetre of a cell's width
USABLE_STRAIN = 0.8
LIGHTEST_PRESS = 4.5  # N, with the cover pushed to the easy side. Any lighter, and a bag could press it
THIN_PRESS = 4.25  # N, from walls that print thin, with the cover in the middle


@dataclass(frozen=True, kw_only=True)
class Latch:
    """The board's half. Distances along it are from the middle of its wall."""

    spring: Spring
    button: float  # its width
    barb: float  # to the middle of each
    barb_width: float
    overrun: float
    press: float  # N, to move the barbs by their whole reach
    travel: float  # of the button, likewise

    @property
    def span(self) -> float:
        return self.button + 2 * self.spring.arm

    @property
    def free(self) -> float:
        """Its length."""
        return self.span + 2 * self.overrun

    @property
    def slit(self) -> float:
        """Wide enough for the whole travel, from the printer with the fattest walls."""
        return round(self.travel + printing.overextrusion(CLEARANCE.high) + SPARE_SLIT, 2)

    @property
    def wing(self) -> float:
        """To the inner edge of each."""
        return self.barb + self.barb_width / 2

    @property
    def engagement(self) -> float:
        """As printed, before any tuning."""
        lost = 2 * printing.USUAL_ERROR  # by thin walls, from both the hook and the spring
        thin_press = self.press * (1 - lost / self.spring.thickness) ** 3
        wanted = lost + REACH * THIN_PRESS / thin_press if self.spring.height >= GENTLE_WALL else 0.0
        return round(min(max(wanted, ENGAGEMENTS[0]), ENGAGEMENTS[1]), 2)

    @property
    def seat(self) -> float:
        """The height at which a barb's seat leaves the wall."""
        return max(CREST_SHARE * self.spring.height - REACH, LOWEST_CATCH)


def sized(settings: Settings, *, pitch: float, height: float) -> Latch:
    """Its spring runs from the middle of one corner cell to the next, if the material and nozzle allow."""
    thinnest = printing.thinnest(settings.nozzle)
    button = round(min(max(BUTTON_SHARE * pitch, BUTTON_WIDTHS[0]), BUTTON_WIDTHS[1]), 1)
    barb_width = max(BARB_WIDTH, thinnest)
    past_button = 2 * SIDE_ROOM + thinnest + barb_width  # to a barb's far edge, which is the last to clear
    wanted = max(PRESS_PER_PITCH * pitch, PRESSES[0])

    # The travel and the infill both depend on the spring, so it is drawn again until they settle.
    spring = Spring(arm=pitch, thickness=thinnest, height=height)
    for _ in range(4):
        travel = REACH / springs.following(past_button / spring.arm)
        press = min(wanted / springs.solid_share(spring.thickness, settings.nozzle), PRESSES[1])
        stiffening = 1 + barb_width / spring.arm  # the wall hardly bends under a barb
        duty = Duty(
            force=press / stiffening,
            travel=travel,
            height=height,
            material=settings.material,
            usable_strain=USABLE_STRAIN,
        )
        spring = duty.spring(arm=pitch - button / 2, nozzle=settings.nozzle)
    return Latch(
        spring=spring,
        button=button,
        barb=button / 2 + past_button - barb_width / 2,
        barb_width=barb_width,
        overrun=OVERRUN if spring.thickness >= thinnest + CORNER_BITE else OVERRUN / 2,
        press=press,
        travel=travel,
    )


def gap(settings: Settings) -> float:
    """Between the cover's skirt and the wall."""
    return printing.sliding_gap(settings.clearance) + settings[LID_FIT]


def engagement(settings: Settings, latch: Latch) -> float:
    """As printed. `fits.latch` stops where the lip would rub on the wall, or the button would be too light."""
    lightest = max(REACH * LIGHTEST_PRESS / latch.press, LEAST_REACH)  # the travel that takes that press
    play = gap(settings) - printing.overextrusion(settings.clearance)
    # The cover shifts by its play, or until its lip meets the wall.
    shallowest = max(LEAST_ENGAGEMENT, min(lightest + play, (lightest + REACH) / 2))
    return round(min(max(latch.engagement - settings[LATCH_FIT], shallowest), REACH - LIP_ROOM), 2)


def slack(settings: Settings) -> float:
    """Under a barb's seat. As printed it just touches: any tighter, and sag would hold the spring back."""
    return round(max(LEAST_SLACK, printing.overextrusion(settings.clearance)), 3)
