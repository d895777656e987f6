"""Whether the pieces of an earlier release still fit a new one's, so that a lost piece can be replaced."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from ttt_gen.cad.modeller import Checked, Load
from ttt_gen.checks.run import check
from ttt_gen.checks.settling import settled
from ttt_gen.measure.body import Body
from ttt_gen.stored.manifest import STANDARD_FIT
from ttt_gen.stored.opening import Stored
from ttt_gen.system.progress import Progress
from ttt_models.description.design import Design
from ttt_models.description.requirements import Assembly, Between, Gap, Hooks, Lock, OutOfReach, Requirement, Threaded
from ttt_models.description.specification import Specification
from ttt_models.errors import UserError


@dataclass(frozen=True)
class Change:
    fit: str
    part: str
    change: str  # "changed", "added" or "removed"
    old_in_new: list[str]  # why the old piece does not work in the new set; empty if it does
    new_in_old: list[str]

    @property
    def advice(self) -> str:
        """For the owner of a printed set."""
        if self.change != "changed":
            return "is new: print it" if self.change == "added" else "is no longer needed"
        if self.old_in_new:
            return "changed: print it again with the other new parts"
        return "changed, but your old one still fits"


def _fitting(need: Requirement) -> bool:
    """Whether pieces go together. How well one prints, or how strong it is, has no bearing on that."""
    return isinstance(need, Between | Assembly | Threaded) and not isinstance(need, Lock | OutOfReach)


def _misfits(spec: Specification, load: Load, guests: Mapping[str, Body]) -> list[str]:
    """What would not work in a set, with these in place of its own parts."""
    spec = settled(spec, load, guests)
    needs = (need for need in spec.requirements if _fitting(need) and guests.keys() & spec.involved(need))
    # A gap or hook may differ from the drawing and still work, and its joint's margin says whether it does.
    works = tuple(replace(need, most=None) if isinstance(need, Hooks) else need for need in needs)
    report = check(replace(spec, requirements=works), lambda part: guests.get(part) or load(part), each_part=False)
    off_drawing = [found for found in report.failures if found.kind in (Gap, Hooks) and found.joint]
    return [found.finding() for found in report.failures if not (found in off_drawing and found.measured > 0)]


def to_print(old: Stored, design: Design, load: Load, wanted: Collection[str]) -> list[str]:
    """All that the owner of a printed set must print, to have the `wanted` parts of a new design."""
    names = [part.name for part in design.parts]
    if set(wanted) <= old.bodies.keys():
        spec, own = replace(old.spec, printer=design.printer), old.bodies.__getitem__
        misfits = _misfits(spec, own, {name: load(name) for name in wanted})
        # A draft may have had those very faults.
        if not misfits or (
            old.record.get("draft") and len(misfits) <= len(_misfits(spec, own, {n: own(n) for n in wanted}))
        ):
            return [name for name in names if name in wanted and own(name) != load(name)]
    kept: dict[str, Body] = {}
    for name in (name for name in names if name in old.bodies and name not in wanted):
        if old.bodies[name] == load(name):
            kept[name] = load(name)
        elif not _misfits(design, lambda part: kept.get(part) or load(part), {name: old.bodies[name]}):
            kept[name] = old.bodies[name]
    return [name for name in names if name not in kept]


def paired(old_sets: Mapping[str, Stored], title: str, fits: Collection[str]) -> dict[str, Stored]:
    """Each fit is compared with the same fit, and a lone built set with the standard one."""
    pairs = {fit or STANDARD_FIT: old for fit, old in old_sets.items() if (fit or STANDARD_FIT) in fits}
    if not pairs or any(old.title != title for old in pairs.values()):
        raise UserError("--previous is not an earlier release of this set. Give the zip of one.")
    return pairs


def changes(old_sets: Mapping[str, Stored], new_sets: Mapping[str, Checked], progress: Progress) -> Iterator[Change]:
    for fit, old in old_sets.items():
        new = new_sets[fit]
        names = [part.name for part in new.design.parts]
        for name in dict.fromkeys([*names, *old.bodies]):
            if name not in names or name not in old.bodies:
                yield Change(fit, name, "added" if name in names else "removed", [], [])
            elif old.bodies[name] != new.load(name):
                progress(f"trying the old {name} in the {fit} set")
                old_in_new = _misfits(new.design, new.load, {name: old.bodies[name]})
                new_in_old = _misfits(old.spec, old.bodies.__getitem__, {name: new.load(name)})
                yield Change(fit, name, "changed", old_in_new, new_in_old)
