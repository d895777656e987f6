"""What a test print or a bad fit changes. Each is worked out at once, so that none can overtake another."""

from dataclasses import replace

from ttt_gen.jobs import trials
from ttt_gen.serve import printed
from ttt_gen.serve.choices import Choices
from ttt_models import tuning
from ttt_models.description.design import Outcome
from ttt_models.errors import UserError
from ttt_models.reading import keys
from ttt_models.reading.resolve import Resolved
from ttt_models.settings.schema import CLEARANCE


def _fits(resolved: Resolved) -> dict[str, float]:
    return {key: value for key, value in resolved.settings.values.items() if key in keys.joint_symptoms()}


def coupon(choices: Choices, number: float) -> None:
    choices.change({CLEARANCE.key: number})


def complain(choices: Choices, key: str, word: str) -> None:
    """It is about the piece in hand, so saying it twice counts once."""
    resolved, owned = choices.resolved(), printed.owned(choices)
    held = _before(resolved, {key: owned.resolved.settings.values[key]} if owned else {})
    choices.change({key: tuning.cured(resolved.game, held.settings, key, word)})


def take_snap_test(choices: Choices) -> None:
    choices.tested = _fits(choices.resolved())


def _before(resolved: Resolved, earlier: dict[str, float]) -> Resolved:
    known = {key: value for key, value in earlier.items() if key in resolved.settings.values}
    return replace(resolved, settings=resolved.settings.changed(known))


def snap_outcomes(choices: Choices, resolved: Resolved) -> tuple[Outcome, ...]:
    """Of the test as it was printed, so that giving a result twice changes nothing more."""
    has_one = resolved.game.has_snap_test(resolved.settings)
    return trials.snap_test(_before(resolved, choices.tested)).outcomes if has_one else ()


def snap_result(choices: Choices, key: str, way: int) -> None:
    resolved = choices.resolved()
    values = {(each.key, each.way): each.value for each in snap_outcomes(choices, resolved)}
    if (key, way) not in values:
        raise UserError("The snap test for these settings has no such piece. Choose your result again.")
    choices.tested = choices.tested or _fits(resolved)
    choices.change({key: values[key, way]})
