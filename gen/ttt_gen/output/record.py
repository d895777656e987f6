"""What a manifest says of a set that has just been checked."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ttt_gen.cad.modeller import Checked
from ttt_gen.config import dump
from ttt_gen.output.totals import Totals, totals
from ttt_gen.plates.order import Order
from ttt_gen.stored import manifest, specification
from ttt_gen.system import about


def describe(checked: Checked, stl_names: Mapping[str, str], order: Order | None = None) -> dict[str, Any]:
    design, order = checked.design, order or Order()
    estimate = totals(checked, order.pieces(design)) if checked.report.solid else Totals({}, [], 0)
    specification.vet(design)  # so that nothing is written which `check` would refuse
    parts = [
        {
            "name": part.name,
            "title": part.title,
            "file": stl_names[part.name],
            "sha256": checked.load(part.name).digest,
            "copies": dict(part.copies),
            "estimated_grams": estimate.each.get(part.name),
            "bounds": (checked.load(part.name).bounds.round(5) + 0.0).tolist(),
            "lettering": msgspec.to_builtins(part.lettering),
            "inlaid_in": part.inlaid_in,
            "own": part.own,
            "older": part.older,
            "accessory": part.accessory,
            "key": about.fingerprint(part.recipe),
        }
        for part in design.parts
    ]
    return {
        "format": manifest.FORMAT,
        "generator": about.generator(),
        "program": about.program(),
        "title": design.title,
        "sizes": dump.rounded(design.sizes),
        "overall": design.overall,
        "parts": parts,
        "to_print": [
            {"part": piece.part, "color": piece.color, "count": count} for piece, count in order.pieces(design).items()
        ],
        "order": {"copies": order.copies, "parts": ",".join(order.parts)},
        "estimated_grams": estimate.grams,
        "estimated_seconds": estimate.seconds,
        **checked.report.to_json(),
        **specification.to_json(design),
    }
