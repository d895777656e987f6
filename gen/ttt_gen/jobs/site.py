"""The download site: every preset at every number of the coupon, built and checked ahead."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.config import bundled
from ttt_gen.jobs import build, spares, trials
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output import documents, licence, pages
from ttt_gen.output.totals import totals
from ttt_gen.pictures import render
from ttt_gen.stored import manifest
from ttt_gen.system import about, archive, memory
from ttt_gen.system.progress import Progress
from ttt_gen.system.spool import Spool
from ttt_models.coupon.sizes import STEPS
from ttt_models.description.design import Design
from ttt_models.errors import UserError
from ttt_models.reading import keys
from ttt_models.reading.resolve import DEFAULT_PRESET, Resolved, from_values
from ttt_models.settings.schema import BED, CLEARANCE, SPEED
from ttt_models.tuning import Remedy

INDEX = "site.json"  # lists what was written, so that the next site can replace it
SMALLEST_BED = (180.0, 180.0, 180.0)
TILE = (900, 600)
LICENCE = {licence.NAME: licence.TEXT.encode()}


@dataclass(frozen=True, kw_only=True)
class Fit:
    """Where the downloads of one preset at one clearance are."""

    clearance: float
    file: str
    spares: list[tuple[Remedy, str | None]]  # no file at the end of a range


@dataclass(frozen=True, kw_only=True)
class Preset:
    """What the pages say of one preset."""

    name: str
    about: str
    manifest: dict[str, Any]  # of its standard fit
    seconds: dict[str, int]  # by the printer's speed
    standard: Fit
    fits: list[Fit]


def _resolved(preset: str, clearance: float) -> Resolved:
    values = resolve(Request(preset)).settings.values
    return from_values({**values, BED.key: SMALLEST_BED, CLEARANCE.key: clearance}, preset)


def _seconds(checked: Checked) -> dict[str, int]:
    designs = {
        speed: replace(checked.design, settings=checked.design.settings.changed({SPEED.key: speed}))
        for speed in SPEED.choices
    }
    return {speed: totals(replace(checked, design=design)).seconds for speed, design in designs.items()}


class _Site:
    def __init__(self, modeller: Modeller, progress: Progress) -> None:
        self.modeller, self.progress, self.files = modeller, progress, Spool()

    def add_preset(self, name: str, steps: Sequence[float]) -> Preset:
        standard, *others = (_resolved(name, step) for step in sorted(steps, key=lambda s: s != CLEARANCE.default))
        pictures, seconds = self._add_standard(name, standard)

        fits = []
        for resolved, following in zip([standard, *others], [*others, None], strict=True):
            memory.give_back()
            for coming in filter(None, (resolved, following)):
                spares.start(coming, self.modeller)
            fits.append(self._add_fit(name, resolved, pictures))
        preset = Preset(
            name=name,
            about=bundled.title(bundled.presets()[name]),
            manifest=json.loads(self.files[f"{name}/standard/{manifest.NAME}"]),
            seconds=seconds,
            standard=fits[0],
            fits=sorted(fits, key=lambda fit: fit.clearance),
        )
        self.files.add({f"{name}/index.html": pages.render("site-set.html", root="../", set=preset)})
        return preset

    def _add_standard(self, name: str, standard: Resolved) -> tuple[documents.Pictures, dict[str, int]]:
        """Gives the guide's pictures and the print times. Its meshes are let go: the fits need the memory."""
        checked = self.modeller.check(standard.design(), self.progress)
        self.modeller.rest()
        pictures = self._add_pictures(name, standard, checked)
        folder = build.make(standard, checked, build.Options(), {}, self.progress, pictures)
        # Unpacked too, so that its guide and card can be read in place.
        self.files.add({f"{name}/standard/{file}": data for file, data in folder.items()})
        return pictures, _seconds(checked)

    def _add_pictures(self, name: str, resolved: Resolved, checked: Checked) -> documents.Pictures:
        """The pages' tiles. Gives the guide's pictures, which serve every fit."""
        guide, colors = resolved.guide(), checked.design.settings.colors
        with documents.drawing(guide, checked, self.progress) as finish:
            for tile, view in (("set", guide.preview), ("play", guide.views[0])):
                picture = render.render(view, checked.load, colors, TILE, backdrop=guide.backdrop)
                self.files.add({f"{name}/{tile}.jpg": render.jpeg(picture)})
            return finish()

    def _add_fit(self, name: str, resolved: Resolved, pictures: documents.Pictures) -> Fit:
        design = resolved.design()
        prefix, clearance = design.prefix, resolved.settings.clearance
        label = "" if name in (DEFAULT_PRESET, resolved.game.name) else f"-{name}"
        file = f"{name}/{prefix}{label}-{clearance:.2f}.zip"
        self._add_set(file, resolved, design, pictures)
        memory.give_back()

        stem = f"{prefix}-{name}_{clearance:.2f}"
        made = spares.make(resolved, stem, self.modeller, self.progress)
        spare_files = [(spare.remedy, self._add_spare(f"{name}/parts/{stem}", spare)) for spare in made]
        return Fit(clearance=clearance, file=file, spares=spare_files)

    def _add_set(self, file: str, resolved: Resolved, design: Design, pictures: documents.Pictures) -> None:
        checked = self.modeller.check(design, self.progress)
        folder = build.make(resolved, checked, build.Options(), {}, self.progress, pictures)
        self.files.add({file: archive.pack(folder | LICENCE)})

    def _add_spare(self, stem: str, spare: spares.Spare) -> str | None:
        """One download for one symptom, however many parts it takes."""
        if not spare.files:
            return None
        parts = "-".join(part.name for part in spare.remedy.parts)
        file = f"{stem}_{parts}_{spare.remedy.label}.zip"
        self.files.add({file: archive.pack(spare.files | LICENCE)})
        return file

    def add_coupon(self, resolved: Resolved) -> None:
        coupon = self.modeller.check(trials.coupon(resolved), self.progress)
        self.files.add({f"coupon/{file}": data for file, data in trials.make(coupon, self.progress).items()})


def _place(preset: str) -> tuple[bool, bool, str]:
    """The default set comes first. One that only shares its game's name comes after the game's other presets."""
    game = resolve(Request(preset)).game.name
    return game != keys.SET.default, preset == game, preset


def make(
    modeller: Modeller, progress: Progress, presets: Sequence[str] = (), steps: Sequence[float] = STEPS
) -> Mapping[str, bytes]:
    """Every file of the site. Raises ChecksFailed if anything in it fails a check."""
    memory.share_one_pool()
    site, presets = _Site(modeller, progress), presets or sorted(bundled.presets(), key=_place)
    first = _resolved(presets[0], CLEARANCE.default)
    site.add_coupon(first)
    sets = [site.add_preset(name, steps) for name in presets]
    if progress.warnings:
        raise UserError("A site must be complete, so none was written. See the warning above.")
    site.files.add(LICENCE | {"index.html": pages.render("site-index.html", root="", sets=sets, guide=first.guide())})
    listed = {name: about.digest(data) for name, data in site.files.items()}
    site.files.add({INDEX: json.dumps({"generator": about.generator(), "files": listed}, indent=1).encode()})
    return site.files
