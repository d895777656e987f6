"""What a manifest says of a set that has just been checked."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ttt_gen.cad.modeller import Checked
from ttt_gen.checks.meshes import Meshes
from ttt_gen.config import dump
from ttt_gen.stored import manifest, specification
from ttt_gen.system import about


def estimates(checked: Checked) -> tuple[dict[str, float], dict[str, float]]:
    """Grams of one of each part, and of each colour."""
    design = checked.design
    each = {part.name: Meshes(design, checked.load).grams((part.piece,)) for part in design.parts}
    colors = {role: sum(each[part.name] * part.copies.get(role, 0) for part in design.parts) for role in design.roles}
    return {name: round(grams, 2) for name, grams in each.items()}, {role: round(g, 1) for role, g in colors.items()}


def describe(checked: Checked, stl_names: Mapping[str, str]) -> dict[str, Any]:
    design, (each, colors) = checked.design, estimates(checked)
    specification.vet(design)  # so that nothing is written which `check` would refuse
    parts = [
        {
            "name": part.name,
            "title": part.title,
            "file": stl_names[part.name],
            "sha256": checked.load(part.name).digest,
            "copies": dict(part.copies),
            "estimated_grams": each[part.name],
            "bounds": (checked.load(part.name).bounds.round(5) + 0.0).tolist(),
            "lettering": msgspec.to_builtins(part.lettering),
            "inlaid_in": part.inlaid_in,
            "key": about.fingerprint(part.recipe),
        }
        for part in design.parts
    ]
    return {
        "format": manifest.FORMAT,
        "generator": about.generator(),
        "title": design.title,
        "sizes": dump.rounded(design.sizes),
        "overall": design.overall,
        "parts": parts,
        "estimated_grams": colors,
        **checked.report.to_json(),
        **specification.to_json(design),
    }
