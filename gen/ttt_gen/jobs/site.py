"""The download site: every preset at every number of the coupon, built and checked ahead."""

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import numpy as np
from PIL import Image

from ttt_gen.cad.modeller import Checked, Modeller
from ttt_gen.config import bundled, dump
from ttt_gen.jobs import build, spares, trials
from ttt_gen.jobs.request import Request, resolve
from ttt_gen.output import documents, guide_page, pages, plate_files
from ttt_gen.output.origin import WITH_TEAMS, Origin, on_github
from ttt_gen.output.totals import seconds_by_speed
from ttt_gen.pictures import encoded, render
from ttt_gen.plates.order import Order
from ttt_gen.stored import config as stored_config
from ttt_gen.stored import manifest
from ttt_gen.system import about, archive, licence, memory
from ttt_gen.system.progress import Progress
from ttt_gen.system.spool import Spool
from ttt_models import tuning
from ttt_models.coupon.sizes import STEPS
from ttt_models.description.design import Design
from ttt_models.description.guide import BACKDROP
from ttt_models.description.scene import Piece
from ttt_models.errors import UserError
from ttt_models.reading import keys
from ttt_models.reading.resolve import DEFAULT_PRESET, Resolved, from_values
from ttt_models.settings.schema import BED, CLEARANCE
from ttt_models.spare_parts import Spare
from ttt_models.tuning import Cure

INDEX = "site.json"  # lists what was written, so that the next site can replace it
SMALLEST_BED = (180.0, 180.0, 180.0)
TILE = (900, 600)
PREVIEW = (1000, 600)  # smaller than a build's, as every download has it twice
TEAMS = [field for field in keys.every_field().values() if field.gallery]
TEAM_TILE = (600, 340)
TEAM_STEPS = (0.2, 0.35)  # cones for one clearance suit every smaller one
# The clearances that have spares. Checking them takes most of the time, so the rarer ones go without.
DEFAULT_SPARES, OTHER_SPARES = (0.15, 0.35), (0.2, 0.3)
LICENCE = {licence.NAME: licence.TEXT.encode()}


@dataclass(frozen=True, kw_only=True)
class Fit:
    """Where the downloads of one preset at one clearance are."""

    clearance: float
    file: str
    guide: str
    config: str  # its text, less the fits
    cures: Sequence[Cure]  # none at the rarest clearances
    spares: list[tuple[Spare, str]]  # and each one's zip


@dataclass(frozen=True, kw_only=True)
class Preset:
    """What the pages say of one preset."""

    name: str
    about: str
    design: Design  # of its standard fit
    manifest: dict[str, Any]
    seconds: dict[str, int]  # by the printer's speed
    smallest_bed: int  # the side of a square one
    standard: Fit
    fits: list[Fit]


def _resolved(preset: str, clearance: float) -> Resolved:
    values = resolve(Request(preset)).settings.values
    return from_values({**values, BED.key: SMALLEST_BED, CLEARANCE.key: clearance}, preset)


def _team_fits(team: str) -> dict[float, Resolved]:
    chosen = {each.key: team for each in TEAMS if not each.only_with}
    return {
        step: from_values({**_resolved(DEFAULT_PRESET, step).settings.values, **chosen}, team) for step in TEAM_STEPS
    }


def _has_spares(preset: str, resolved: Resolved) -> bool:
    low, high = DEFAULT_SPARES if preset == DEFAULT_PRESET else OTHER_SPARES
    return low <= resolved.settings.clearance <= high


def _page(template: str, **values: object) -> bytes:
    return pages.render(template, pages.ENGLISH, links=on_github(), **values)


class _Site:
    def __init__(self, modeller: Modeller, progress: Progress) -> None:
        self.modeller, self.progress, self.files = modeller, progress, Spool()
        sizes = {name: resolve(Request(name)).design().sizes.get("cone_diameters") for name in bundled.presets()}
        self.with_teams = [name for name in sizes if sizes[name] == sizes[DEFAULT_PRESET]]  # which the teams fit

    def add_preset(self, name: str, steps: Sequence[float]) -> Preset:
        standard, *others = (_resolved(name, step) for step in sorted(steps, key=lambda s: s != CLEARANCE.default))
        checked = self.modeller.check(standard.design(), self.progress)
        self.modeller.rest()
        pictures, seconds = self._add_pictures(name, standard, checked), seconds_by_speed(checked)
        extents = (np.ptp(checked.load(part.name).bounds, axis=0)[:2].max() for part in checked.design.parts)
        smallest_bed = math.ceil(max(extents))
        del checked  # the fits need the memory

        fits = []
        for resolved, following in zip([standard, *others], [*others, None], strict=True):
            memory.give_back()
            for coming in filter(None, (resolved, following)):
                if _has_spares(name, coming):
                    spares.start(coming, self.modeller)
                self.modeller.model(coming.design())
            fits.append(self._add_fit(name, resolved, pictures))
        preset = Preset(
            name=name,
            about=bundled.title(bundled.presets()[name]),
            design=standard.design(),
            manifest=json.loads(self.files[f"{name}/{manifest.NAME}"]),
            seconds=seconds,
            smallest_bed=smallest_bed,
            standard=fits[0],
            fits=sorted(fits, key=lambda fit: fit.clearance),
        )
        self.files.add({f"{name}/index.html": _page("site-set.html", root="../", set=preset)})
        return preset

    def _add_pictures(self, name: str, resolved: Resolved, checked: Checked) -> guide_page.Pictures:
        """The pages' tiles. Gives the guide's pictures, which serve every fit."""
        guide, colors = resolved.guide(), checked.design.settings.colors
        for tile, view in (("set", guide.preview), ("play", guide.views[0])):
            picture = render.render(view, checked.load, colors, TILE, backdrop=guide.backdrop)
            self.files.add({f"{name}/{tile}.jpg": encoded.jpeg(picture)})
        drawn = documents.draw(guide, checked, self.progress)
        return drawn._replace(preview=drawn.preview and drawn.preview.resize(PREVIEW, Image.Resampling.HAMMING))

    def _picture(self, name: str, image: Image.Image) -> str:
        """Its address, in a guide of that preset. All its guides share it."""
        file = f"pictures/{about.digest(data := encoded.jpeg(image))[:12]}.jpg"
        if f"{name}/{file}" not in self.files:
            self.files.add({f"{name}/{file}": data})
        return file

    def _add_fit(self, name: str, resolved: Resolved, pictures: guide_page.Pictures) -> Fit:
        prefix, clearance = resolved.design().prefix, resolved.settings.clearance
        label = "" if name in (DEFAULT_PRESET, resolved.game.name) else f"-{name}"
        game, settings = resolved.game, resolved.settings
        cures = tuning.cures(game, settings) if _has_spares(name, resolved) else ()
        untuned = {key: value for key, value in settings.values.items() if key not in keys.joint_symptoms()}
        fit = Fit(
            clearance=clearance,
            file=f"{name}/{prefix}{label}-{clearance:.2f}.zip",
            guide=f"{name}/guide-{clearance:.2f}.html",
            config=dump.to_yaml(untuned, f"The settings of a set with spares, {about.generator()}.", commented=False),
            cures=cures,
            spares=[],
        )
        self._add_set(name, fit, resolved, pictures)
        stem = f"{prefix}-{name}_{clearance:.2f}"
        for spare, files in spares.make(resolved, stem, self.modeller, self.progress) if fit.cures else ():
            config = stored_config.files(spare.settings)
            file = f"{name}/parts/{stem}_{'-'.join(part.name for part in spare.parts)}_{spare.label}.zip"
            self.files.add({file: archive.pack(files | config | LICENCE)})
            fit.spares.append((spare, file))
            memory.give_back()
        return fit

    def _add_set(self, name: str, fit: Fit, resolved: Resolved, pictures: guide_page.Pictures) -> None:
        """Its zip holds one folder of the same name. Its guide is also there to read in place."""
        checked, zipped = self.modeller.check(resolved.design(), self.progress), PurePosixPath(fit.file)
        origin = Origin(download="site", has_spares=bool(fit.cures), takes_teams=name in self.with_teams)
        options, extras = build.Options(origin=origin), build.start_coupon(resolved, self.modeller)(self.progress)
        extras |= self._without_cones(checked) if origin.takes_teams else {}
        plates = build.make_plates(resolved, checked, options, self.progress)
        folder = build.make(resolved, checked, options, self.progress, extras=extras, pictures=pictures, plates=plates)
        packed = archive.pack({f"{zipped.stem}/{file}": data for file, data in (folder | LICENCE).items()})
        record, on_the_site = json.loads(folder[manifest.NAME]), replace(origin, zip_name=zipped.name)
        address = partial(self._picture, name)
        guide = guide_page.write(resolved, checked, record, plates, pictures, on_the_site, address=address)
        self.files.add({fit.file: packed, fit.guide: guide})
        if f"{name}/{manifest.NAME}" not in self.files:
            self.files.add({f"{name}/{file}": folder[file] for file in (manifest.NAME, manifest.CARD)})

    def _plates(self, checked: Checked, pieces: Counter[Piece]) -> dict[str, bytes]:
        return plate_files.make(checked.design, checked.load, pieces, self.progress, title=checked.design.name).files

    def _without_cones(self, checked: Checked) -> dict[str, bytes]:
        """The plates of all that no team replaces."""
        others = ",".join(part.name for part in checked.design.parts if not part.variant_of)
        plates = self._plates(checked, Order.of(checked.design, 1, others).pieces(checked.design))
        return {f"{WITH_TEAMS}/{PurePosixPath(file).name}": data for file, data in plates.items()}

    def add_team(self, team: str, fits: Mapping[float, Resolved]) -> dict[float, str]:
        """Its cones alone, checked with the default case, whose cones the quick set shares. Gives each zip."""
        zips = {}
        for step, resolved in fits.items():
            memory.give_back()
            design = resolved.design()
            cones = [part for part in design.parts if part.variant_of]
            checked = self.modeller.check(design, self.progress)
            one_side = Counter({part.piece: max(part.copies.values()) for part in cones})
            (plate,) = self._plates(checked, one_side).values()
            files = {f"stl/{design.prefix}_{step:.2f}_{part.name}.stl": checked.load(part.name).data for part in cones}
            files[f"{team}.3mf"] = plate
            files["README.txt"] = pages.render("site-team.txt", team=team, cones=cones, step=step, folder=WITH_TEAMS)
            zips[step] = f"teams/{design.prefix}-{team}-{step:.2f}.zip"
            self.files.add({zips[step]: archive.pack(files | LICENCE)})
        return zips

    def add_team_picture(self, team: str, resolved: Resolved) -> None:
        design = resolved.design()
        load, count = self.modeller.model(design), sum(bool(part.variant_of) for part in design.parts)
        view = next(view for view in resolved.guide().views if view.id == resolved.guide().showing[TEAMS[0].key])
        one_side = replace(view, pieces=view.pieces[:count])
        colors = {view.pieces[0].color: dict(TEAMS[0].gallery)[team]}
        picture = render.render(one_side, load, colors, TEAM_TILE, backdrop=BACKDROP, paints=design.hollows)
        self.files.add({f"teams/{team}.jpg": encoded.jpeg(picture)})

    def add_coupon(self, resolved: Resolved) -> None:
        coupon = self.modeller.check(trials.coupon(resolved), self.progress)
        self.files.add({f"coupon/{file}": data for file, data in trials.make(coupon, self.progress).items()})


def _place(preset: str) -> tuple[bool, bool, str]:
    """The default set comes first. One that only shares its game's name comes after the game's other presets."""
    game = resolve(Request(preset)).game.name
    return game != keys.SET.default, preset == game, preset


def make(
    modeller: Modeller,
    progress: Progress,
    presets: Sequence[str] = (),
    steps: Sequence[float] = STEPS,
    team_names: Sequence[str] = TEAMS[0].choices,
) -> Mapping[str, bytes]:
    """Every file of the site. Raises ChecksFailed if anything in it fails a check."""
    memory.share_one_pool()
    memory.keep_what_is_loaded()
    site, presets = _Site(modeller, progress), presets or sorted(bundled.presets(), key=_place)
    first = _resolved(presets[0], CLEARANCE.default)
    site.add_coupon(first)
    sets = [site.add_preset(name, steps) for name in presets]
    teams = {team: _team_fits(team) for team in team_names}
    for resolved in (each for fits in teams.values() for each in fits.values()):
        modeller.model(resolved.design())  # so that the kernel runs ahead of the checks
    gallery = {team: site.add_team(team, fits) for team, fits in teams.items()}
    modeller.rest()  # the pictures need its memory
    for team, fits in teams.items():
        site.add_team_picture(team, fits[TEAM_STEPS[0]])
    if progress.warnings:
        raise UserError("A site must be complete, so none was written. See the warning above.")
    front = _page("site-index.html", root="", sets=sets, teams=gallery, folder=WITH_TEAMS, guide=first.guide())
    site.files.add(LICENCE | {"index.html": front})
    listed = about.digests(site.files)
    site.files.add({INDEX: json.dumps({"generator": about.generator(), "files": listed}, indent=1).encode()})
    return site.files
