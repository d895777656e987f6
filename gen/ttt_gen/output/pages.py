"""Filling in the templates. Those that are HTML escape whatever they are given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from ttt_gen.output import wording
from ttt_gen.output.wording import WARNING
from ttt_gen.system import about, licence
from ttt_models import tuning
from ttt_models.physics import printing


@cache
def _templates() -> Environment:
    loader = PackageLoader(__package__, "templates")
    found = Environment(
        loader=loader, autoescape=select_autoescape(), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    found.globals.update(
        generator=about.generator(), licence=licence, printing=printing, warning=WARNING, wording=wording, tuning=tuning
    )
    return found


def render(template: str, **values: object) -> bytes:
    return (_templates().get_template(template).render(values) + "\n").encode()
