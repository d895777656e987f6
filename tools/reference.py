"""Write what the manual and the Custom set form repeat from the code. A test fails if they differ.

uv run python -m tools.reference
"""

import re
from collections.abc import Callable
from pathlib import Path

from ttt_gen.config import dump
from ttt_gen.jobs.request import Request, resolve
from ttt_models import tuning
from ttt_models.physics.materials import MATERIALS, Material
from ttt_models.reading import keys
from ttt_models.sets import games

DOCS = Path(__file__).parents[1] / "docs"
FORM = DOCS.parent / ".github/workflows/custom-set.yml"
START, END = "<!-- written by tools/reference.py -->\n", "<!-- end -->\n"


def settings() -> list[str]:
    rows = ["| Key | Default | Takes | Meaning |", "|---|---|---|---|"]
    for key, field in keys.every_field().items():
        owners = [name for name, game in games().items() if key in keys.fields(game)]
        only = "" if len(owners) == len(games()) else f" Only in `{'`, `'.join(owners)}`."
        rows.append(
            f"| `{key}` | `{dump.literal(field.default, field)}` | {dump.allowed(field)} | {field.help}{only} |"
        )
    return rows


def cures() -> list[str]:
    default = resolve(Request())
    faults = (f"- **{fault.name}.** {fault.sign} {fault.cure}" for fault in tuning.PRINT_FAULTS)
    rows = (
        f"| {each.symptom} | `{each.flag}` | `{each.key}` | `{each.label}` | {', '.join(p.title for p in each.parts)} |"
        for each in tuning.cures(default.game, default.settings)
    )
    heading = "| What is wrong | Flag | Setting that moves | Spare | Print again |"
    return [
        *faults,
        "",
        "If it is neither, one new part cures each joint:",
        "",
        heading,
        "|---|---|---|---|---|",
        *rows,
    ]


def materials() -> list[str]:
    rows: dict[str, Callable[[Material], object]] = {
        "Density, g/cm3": lambda each: each.density,
        "Soft modulus, MPa": lambda each: f"{each.soft:,}",
        "Adhesion between layers, MPa": lambda each: each.adhesion,
        "Those three are from": lambda each: each.sheets[0],
        "Stiff modulus, MPa": lambda each: f"{each.stiff:,}, from {each.sheets[1]}",
        "Strength, MPa": lambda each: f"{each.strength}, from {each.sheets[2]}",
        "Most strain along the layers, %": lambda each: each.strain_along,
        "Most strain across them, %": lambda each: each.strain_across,
    }
    heading = [f"| | {' | '.join(each.name for each in MATERIALS.values())} |", "|---" * (len(MATERIALS) + 1) + "|"]
    return heading + [f"| {name} | {' | '.join(str(of(m)) for m in MATERIALS.values())} |" for name, of in rows.items()]


def form() -> str:
    """With today's choices in each list that is marked with a setting's key."""

    def choices(found: re.Match[str]) -> str:
        return f"options: [{', '.join(keys.every_field()[found[1]].choices)}] # {found[1]}"

    return re.sub(r"options: \[.*\] # (\S+)", choices, FORM.read_text(encoding="utf-8"))


PAGES = {DOCS / "materials.md": materials, DOCS / "config.md": settings, DOCS / "tuning.md": cures}


def updated(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    return text.partition(START)[0] + START + "\n".join(PAGES[page]()) + "\n" + END + text.partition(END)[2]


if __name__ == "__main__":
    FORM.write_text(form(), encoding="utf-8")
    for each in PAGES:
        each.write_text(updated(each), encoding="utf-8")
