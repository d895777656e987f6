"""Filling in the templates. Those that are HTML escape whatever they are given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import escape

from ttt_gen.output import wording
from ttt_gen.output.wording import WARNING
from ttt_gen.system import about, licence
from ttt_models import tuning
from ttt_models.languages import Language, language, listed
from ttt_models.physics import printing

ENGLISH = language()


@cache
def _templates() -> Environment:
    loader = PackageLoader(__package__, "templates")
    found = Environment(
        loader=loader, autoescape=select_autoescape(), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    found.globals.update(
        generator=about.generator(),
        licence=licence,
        printing=printing,
        warning=WARNING,
        wording=wording,
        tuning=tuning,
        listed=listed,
    )
    return found


def render(template: str, language: Language = ENGLISH, /, **values: object) -> bytes:
    """In it, `_` marks a phrase and says it, and `say` says one that was marked elsewhere."""

    def translated(words: str, **blanks: object) -> str:
        said = language.say(words)
        return (escape(said) if template.endswith(".html") else said).format(
            **{name: language.say(blank) for name, blank in blanks.items()}
        )

    words = {"_": translated, "say": language.say, "language": language}
    return (_templates().get_template(template).render(values | words) + "\n").encode()
