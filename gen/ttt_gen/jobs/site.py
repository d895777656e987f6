"""The download site: every preset at every number of the coupon, built and checked ahead."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, ChecksFailed, Modeller, loader
from ttt_gen.checks.report import Report
from ttt_gen.checks.run import check
from ttt_gen.config import bundled
from ttt_gen.jobs import build, trials
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output import documents, licence, pages
from ttt_gen.pictures import render
from ttt_gen.system import about, archive
from ttt_gen.system.progress import Progress
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.errors import UserError
from ttt_models.reading import keys
from ttt_models.reading.resolve import DEFAULT_PRESET, Resolved, from_values
from ttt_models.settings.schema import BED, CLEARANCE

INDEX = "site.json"  # lists what was written, so that the next site can replace it
SMALLEST_BED = (180.0, 180.0, 180.0)
CARD = (900, 600)


@dataclass(frozen=True, kw_only=True)
class Spare:
    """One part, a step of fit away."""

    symptom: str
    title: str
    file: str
    data: bytes


@dataclass(frozen=True, kw_only=True)
class Fit:
    """One preset at one clearance. It keeps bytes, not meshes, as there are forty of these."""

    resolved: Resolved
    stls: dict[str, bytes]
    report: Report
    spares: list[Spare]
    file: str

    def checked(self) -> Checked:
        return Checked(self.resolved.design(), loader(self.stls), self.report)


def _spares(resolved: Resolved, folder: str, modeller: Modeller, progress: Progress) -> Iterator[Spare]:
    game, settings, steps = resolved.game, resolved.settings, []
    for key, mend in keys.mends().items():
        for way, symptom, word in ((1, mend.too_tight, "looser"), (-1, mend.too_loose, "tighter")):
            if key in settings.values and (value := tuning.stepped(game, settings, key, way)) is not None:
                design = game.design(settings.changed({key: value}))
                steps.append((design, modeller.model(design), symptom, word))
    for design, bodies, symptom, label in steps:
        (part,) = tuning.reprints(game, settings, design.settings)
        # Every other part has the same bytes as in the set that has just passed.
        needs = tuple(need for need in design.requirements if part.name in design.involved(need))
        report = check(replace(design, requirements=needs), bodies, progress, alone=(part.name,))
        if not report.passed:
            raise ChecksFailed(Checked(design, bodies, report))
        file = f"{folder}/{design.prefix}_{part.name}_{settings.clearance:.2f}_{label}.stl"
        yield Spare(symptom=symptom, title=f"{part.title}, one step {label}", file=file, data=bodies(part.name).data)


def _fit(preset: str, resolved: Resolved, modeller: Modeller, progress: Progress) -> Fit:
    checked = modeller.check(resolved.design(), progress)
    label = "" if preset in (DEFAULT_PRESET, resolved.game.name) else f"-{preset}"
    return Fit(
        resolved=resolved,
        stls={part.name: checked.load(part.name).data for part in checked.design.parts},
        report=checked.report,
        spares=list(_spares(resolved, f"{preset}/parts", modeller, progress)),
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
        made |= {spare.file: spare.data for spare in fit.spares}
        if fit is standard:  # unpacked too, so that its guide and card can be read in place
            made |= {f"{preset}/standard/{name}": data for name, data in folder.items()}
    return made


def make(
    modeller: Modeller, progress: Progress, presets: Sequence[str] = (), steps: Sequence[float] = STEPS
) -> dict[str, bytes]:
    """Every file of the site. Raises ChecksFailed if anything in it fails a check."""
    presets = presets or sorted(
        bundled.presets(), key=lambda name: (resolve(Request(name)).game.name != keys.SET.default, name)
    )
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
