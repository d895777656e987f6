"""Build random configs. Each must give valid solids and pass every check, or be refused with fixes that do.

uv run python -m tools.survey --count 150 --seed 1
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Annotated, Any

import typer

from ttt_gen.cad.modeller import ChecksFailed, Modeller
from ttt_gen.checks.result import Result
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.system.progress import Progress
from ttt_models.errors import UserError
from ttt_models.physics.materials import MATERIALS
from ttt_models.reading.entries import ConfigError
from ttt_models.reading.resolve import BED_KEYS, from_values

TEXTS = ("Zoë & Jürgen", "GAME NIGHT", "Ça va", "Игра", "A", "The Nguyễn family, 2026")
# A fixed list, so that bundling another printer does not change what a seed gives.
PRINTERS = (
    *("bambu-a1-mini", "bambu-a1", "bambu-p1s", "bambu-x1-carbon", "creality-k1c", "ender-3-v3-se"),
    *("flsun-v400", "prusa-core-one", "prusa-mini", "prusa-mk4s", "sovol-sv06", "voron-0.1"),
)
TEAMS = ("fluted", "monster", "owl", "gnome", "tree", "swirl", "robot", "cat", "dinosaur", "unicorn", "M", "star")
FITS = ("nest", "holder", "lid", "latch", "x")
CHANGE = re.compile(r'set (\S+) to (\[.*?\]|"(?:[^"\\]|\\.)*"|-?[\d.]*\d)')


def _printer(chance: random.Random) -> dict[str, Any]:
    nozzle = chance.choice((0.2, 0.25, 0.4, 0.4, 0.4, 0.5, 0.6, 0.8, 1.0))
    return {
        "printer.nozzle": nozzle,
        "printer.layer_height": chance.choice((nozzle / 2, 0.2, 0.12)),
        "printer.clearance": round(chance.uniform(0.05, 0.5), 2),
    }


def _cones(chance: random.Random) -> dict[str, Any]:
    sizes = chance.choice((2, 3, 3, 4))
    steps = [chance.uniform(5, 9) if chance.random() < 0.9 else chance.uniform(3, 30) for _ in range(sizes - 1)]
    reach = chance.choice((0.0, 0.1, 0.1, 0.3))
    return {
        "cones.diameters": [round(size, 1) for size in accumulate([chance.uniform(12, 34), *steps])],
        "cones.counts": [chance.randint(1, 3) for _ in range(sizes)],
        "scale": round(chance.choice((1, 1, 1, chance.uniform(0.8, 1.6), chance.uniform(1, 4))), 2),
        "lid.text": chance.choice(TEXTS) if chance.random() < 0.15 else "",
        "card.paper": chance.choice(("a4", "letter")),
        "printer.bed": [700, 700, 500],
        **{f"fits.{fit}": round(chance.uniform(-reach / 2, reach), 2) for fit in FITS},
    }


def _lawn(chance: random.Random) -> dict[str, Any]:
    printer = resolve(Request(printer=chance.choice(PRINTERS)), buildable=False).settings
    bed = {key: printer.values[key] for key in ("printer.bed", *BED_KEYS)}
    return {"set": "lawn", "lawn.size": chance.randint(300, 1500), **bed}


def _options(chance: random.Random, *, lawn: bool) -> dict[str, Any]:
    material = {"printer.material": chance.choice(list(MATERIALS))}
    if lawn:
        return material | {"lawn.grid": chance.choice(("printed", "cord")), "lawn.cord": chance.randint(3, 10)}
    return material | {"cones.tactile": chance.random() < 0.2, "lid.inlay": chance.random() < 0.5}


def configs(seed: int, count: int, *, options: bool = False) -> Iterator[dict[str, Any]]:
    chance, other = random.Random(seed), random.Random(f"options {seed}")
    for _ in range(count):
        lawn = chance.random() < 0.12
        config = (_lawn if lawn else _cones)(chance) | _printer(chance)
        yield config | (_options(other, lawn=lawn) if options else {})


def with_teams(config: dict[str, Any]) -> dict[str, Any]:
    chance = random.Random(json.dumps(config))
    return config if "set" in config else config | {f"teams.player{number}": chance.choice(TEAMS) for number in (1, 2)}


def for_three(config: dict[str, Any]) -> dict[str, Any]:
    """With the counts that three have, and a team for the third if the others have one."""
    if "set" in config:
        return config
    team = {"teams.player3": random.Random(json.dumps(config)).choice(TEAMS)} if "teams.player1" in config else {}
    return {key: value for key, value in config.items() if key != "cones.counts"} | {"players": 3} | team


def _place(found: Result) -> str:
    return f", at {[round(float(each), 1) for each in found.where]}" if found.where else ""


def advice(refusal: ConfigError) -> list[dict[str, str]]:
    """Each way out that its message offers, with the values as they would be typed."""
    return [dict(CHANGE.findall(way)) for way in str(refusal).partition("To fix")[2].split(", or ")]


def _failure(config: dict[str, Any], modeller: Modeller) -> str:
    try:
        resolved = from_values(config, "")
        resolved.guide()
        modeller.check(resolved.design(), Progress(quiet=True))
    except ChecksFailed as failed:
        return "\n".join(f"{found.finding()}{_place(found)}" for found in failed.checked.report.failures)
    except UserError as error:
        return str(error)
    return ""


def attempt(config: dict[str, Any], modeller: Modeller) -> tuple[str, str]:
    """Whether the config was "built", "refused" or "FAILED", and why. Every fix that a refusal offers must build."""
    try:
        from_values(config, "")
    except ConfigError as refusal:
        for way in advice(refusal):
            if why := _failure(config | {key: json.loads(value) for key, value in way.items()}, modeller):
                return "FAILED", f"after its advice, {way}: {why}"
        return "refused", str(refusal)
    why = _failure(config, modeller)
    return "FAILED" if why else "built", why


def main(
    count: Annotated[int, typer.Option(help="How many configs.")] = 300,
    seed: Annotated[int, typer.Option(help="The same seed gives the same configs.")] = 1,
    options: Annotated[bool, typer.Option("--options", help="Also vary material, flutes, inlay and cord.")] = False,
    teams: Annotated[bool, typer.Option("--teams", help="Also give each player a team.")] = False,
    three: Annotated[bool, typer.Option("--three", help="Make each set for three players.")] = False,
    start: Annotated[int, typer.Option(help="Skip the configs before this number.")] = 0,
) -> None:
    outcomes: Counter[str] = Counter()
    with Modeller() as modeller:
        for number, config in islice(enumerate(configs(seed, count, options=options)), start, None):
            config = with_teams(config) if teams else config
            config = for_three(config) if three else config
            outcome, why = attempt(config, modeller)
            outcomes[outcome] += 1
            if why:
                print(f"{number} {outcome}: {why}\n    {json.dumps(config)}", flush=True)
    print(f"{outcomes['built']} built, {outcomes['refused']} refused, {outcomes['FAILED']} failed")
    raise typer.Exit(1 if outcomes["FAILED"] else 0)


if __name__ == "__main__":
    typer.run(main)
