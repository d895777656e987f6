"""Whether the pieces of an earlier release still fit a new one's, so that a lost piece can be replaced."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.mixtures import misfits
from ttt_gen.stored import manifest
from ttt_gen.stored.manifest import STANDARD_FIT
from ttt_gen.stored.opening import Stored
from ttt_gen.system.progress import Progress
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


def paired(old_sets: Mapping[str, Stored], prefix: str, fits: Collection[str]) -> dict[str, Stored]:
    """Each fit is compared with the same fit, and a lone built set with the standard one."""
    pairs = {fit or STANDARD_FIT: old for fit, old in old_sets.items() if (fit or STANDARD_FIT) in fits}
    if not pairs or any(manifest.prefix(old.record) != prefix for old in pairs.values()):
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
                old_in_new = misfits(new.design, new.load, name, old.bodies[name])
                new_in_old = misfits(old.spec, old.bodies.__getitem__, name, new.load(name))
                yield Change(fit, name, "changed", old_in_new, new_in_old)
