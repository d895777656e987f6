"""The download site: every preset at every number of the coupon, built and checked ahead."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, Modeller, loader
from ttt_gen.checks.report import Report
from ttt_gen.config import bundled
from ttt_gen.jobs import build, spares, trials
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.jobs.spares import Spare
from ttt_gen.output import documents, licence, pages
from ttt_gen.output.totals import totals
from ttt_gen.pictures import render
from ttt_gen.system import about, archive
from ttt_gen.system.progress import Progress
from ttt_models.coupon.sizes import STEPS
from ttt_models.errors import UserError
from ttt_models.reading import keys
from ttt_models.reading.resolve import DEFAULT_PRESET, Resolved, from_values
from ttt_models.settings.schema import BED, CLEARANCE, SPEED

INDEX = "site.json"  # lists what was written, so that the next site can replace it
SMALLEST_BED = (180.0, 180.0, 180.0)
CARD = (900, 600)


@dataclass(frozen=True, kw_only=True)
class Fit:
    """One preset at one clearance. It keeps bytes, not meshes, as there are dozens of these."""

    resolved: Resolved
    stls: dict[str, bytes]
    report: Report
    spares: list[Spare]
    file: str

    def checked(self) -> Checked:
        return Checked(self.resolved.design(), loader(self.stls), self.report)


def _fit(preset: str, resolved: Resolved, modeller: Modeller, progress: Progress) -> Fit:
    checked = modeller.check(resolved.design(), progress)
    label = "" if preset in (DEFAULT_PRESET, resolved.game.name) else f"-{preset}"
    stem = f"{preset}/parts/{checked.design.prefix}-{preset}_{resolved.settings.clearance:.2f}"
    return Fit(
        resolved=resolved,
        stls={part.name: checked.load(part.name).data for part in checked.design.parts},
        report=checked.report,
        spares=spares.make(resolved, stem, modeller, progress),
        file=f"{preset}/{checked.design.prefix}{label}-{resolved.settings.clearance:.2f}.zip",
    )


def _preset_files(preset: str, fits: list[Fit], standard: Fit, progress: Progress) -> dict[str, bytes]:
    guide, checked, made = standard.resolved.guide(), standard.checked(), {}
    with documents.drawing(guide, checked, progress) as finish:
        pictures = finish()
    for name, view in (("set", guide.preview), ("play", guide.views[0])):
        picture = render.render(view, checked.load, checked.design.settings.colors, CARD, backdrop=guide.backdrop)
        made[f"{preset}/{name}.jpg"] = render.jpeg(picture)
    for fit in fits:
        folder = build.make(fit.resolved, fit.checked(), build.Options(), {}, progress, pictures)
        made[fit.file] = archive.pack(folder | {licence.NAME: licence.TEXT.encode()})
        made |= {name: data for spare in fit.spares for name, data in spare.files.items()}
        if fit is standard:  # unpacked too, so that its guide and card can be read in place
            made |= {f"{preset}/standard/{name}": data for name, data in folder.items()}
    return made


def _seconds(fit: Fit) -> dict[str, int]:
    """By the printer's speed."""
    checked = fit.checked()
    designs = {
        speed: replace(checked.design, settings=checked.design.settings.changed({SPEED.key: speed}))
        for speed in SPEED.choices
    }
    return {speed: totals(replace(checked, design=design)).seconds for speed, design in designs.items()}


def _place(preset: str) -> tuple[bool, bool, str]:
    """The default set comes first. One that only shares its game's name comes after the game's other presets."""
    game = resolve(Request(preset)).game.name
    return game != keys.SET.default, preset == game, preset


def make(
    modeller: Modeller, progress: Progress, presets: Sequence[str] = (), steps: Sequence[float] = STEPS
) -> dict[str, bytes]:
    """Every file of the site. Raises ChecksFailed if anything in it fails a check."""
    presets = presets or sorted(bundled.presets(), key=_place)
    sets: dict[str, list[Fit]] = {}
    for preset in presets:
        values = {**resolve(Request(preset)).settings.values, BED.key: SMALLEST_BED}
        every = (from_values(values | {CLEARANCE.key: step}, preset) for step in steps)
        sets[preset] = [_fit(preset, each, modeller, progress) for each in every]
    standards = {
        name: next(f for f in fits if f.resolved.settings.clearance == CLEARANCE.default) for name, fits in sets.items()
    }
    coupon = modeller.check(trials.coupon(standards[presets[0]].resolved), progress)
    modeller.rest()

    made = {f"coupon/{name}": data for name, data in trials.make(coupon, progress).items()}
    cards = []
    for preset, fits in sets.items():
        standard = standards[preset]
        made |= _preset_files(preset, fits, standard, progress)
        record = json.loads(made[f"{preset}/standard/manifest.json"])
        cards.append(
            {
                "name": preset,
                "about": bundled.title(bundled.presets()[preset]),
                "manifest": record,
                "standard": standard,
                "seconds": _seconds(standard),
            }
        )
        made[f"{preset}/index.html"] = pages.render("site-set.html", root="../", set=cards[-1], fits=fits)
    if progress.warnings:
        raise UserError("A site must be complete, so none was written. See the warning above.")
    made["index.html"] = pages.render(
        "site-index.html", root="", sets=cards, guide=standards[presets[0]].resolved.guide()
    )
    made[licence.NAME] = licence.TEXT.encode()
    listed = {name: about.digest(data) for name, data in made.items()}
    return made | {INDEX: json.dumps({"generator": about.generator(), "files": listed}, indent=1).encode()}
