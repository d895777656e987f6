"""The flags by which an owner says how a print fits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import typer

from ttt_gen.cli.options import gathering
from ttt_gen.jobs.calibrate import clearance
from ttt_gen.jobs.request import Request
from ttt_models.errors import UserError
from ttt_models.reading import keys
from ttt_models.settings.schema import Symptoms

Complaints = Mapping[str, str]  # the owner's word, by the key of the setting that cures it
Slides = Annotated[str | None, typer.Option(metavar="MM", help="The coupon's smallest number at which the peg slides.")]


def _flag(symptoms: Symptoms) -> Any:
    meaning = f"{symptoms.too_tight}, or {symptoms.too_loose[0].lower()}{symptoms.too_loose[1:]}."
    return Annotated[str | None, typer.Option(metavar="|".join(symptoms.words), help=meaning)]


def _complaints(**said: str | None) -> Complaints:
    return {key: word for key, symptoms in keys.joint_symptoms().items() if (word := said[symptoms.flag]) is not None}


with_complaints = gathering(
    "complaints", {symptoms.flag: _flag(symptoms) for symptoms in keys.joint_symptoms().values()}, _complaints
)


def with_reading(flags: Request, slides: str | None) -> Request:
    if slides is not None and flags.clearance is not None:
        raise UserError("--slides and --clearance set the same number. Give one of them.")
    return flags if slides is None else replace(flags, clearance=str(clearance(slides)))
