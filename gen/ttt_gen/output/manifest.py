"""manifest.json: writing it, and reading one that may be damaged or hostile."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from ttt_gen import about, files
from ttt_gen.errors import UserError, shown
from ttt_models.geometry.pose import Pose
from ttt_models.scene import Piece, Pieces

NAME = "manifest.json"
CONFIG = "config.yaml"  # the resolved settings, beside it
FORMAT = 1
LARGEST = 1 * files.MIB
MOST_PIECES = 200


def scene_records(pieces: Pieces) -> list[dict[str, Any]]:
    return [{"part": piece.part, "color": piece.color, "transform": piece.pose.matrix()} for piece in pieces]


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with one record to a line."""
    inner = indent + "  "
    if isinstance(value, dict) and value and len(indent) < 4:
        lines = [f"{inner}{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + json.dumps(item, allow_nan=False) for item in value) + f"\n{indent}]"
    return json.dumps(value, allow_nan=False)


def encode(manifest: Mapping[str, Any]) -> bytes:
    """With a seal, by which a later build tells whether the manifest has been edited."""
    body = {key: value for key, value in manifest.items() if key != "seal"}
    return (_laid_out(body | {"seal": about.digest(_laid_out(body).encode())[:32]}) + "\n").encode()


def inside(path: object) -> bool:
    """Whether a path from a manifest stays within its folder, on any system."""
    return isinstance(path, str) and not re.search(r"^/|^$|[\\:\x00-\x1f\ud800-\udfff]|(^|/)\.\.(/|$)", path)


def malformed(source: str, cause: str) -> UserError:
    return UserError(f"{source} is malformed: {cause}. Build the set or download it again.")


def decode(data: bytes, source: str) -> dict[str, Any]:
    try:
        manifest = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise malformed(source, f"it is not valid JSON ({shown(error)})") from error
    if not isinstance(manifest, dict) or type(manifest.get("format")) is not int or manifest["format"] < 1:
        raise malformed(source, "it has no `format` number")
    if manifest["format"] > FORMAT:
        raise UserError(
            f"{source} has format {shown(manifest['format'])}, newer than this program's. Upgrade ttt-models."
        )
    parts = manifest.get("parts")
    if not isinstance(parts, list) or not all(isinstance(p, dict) and isinstance(p.get("name"), str) for p in parts):
        raise malformed(source, "`parts` is not a list of named parts")
    for part in parts:
        if not inside(part.get("file")):
            raise malformed(
                source, f"the file of {shown(part['name'])}, '{shown(part.get('file'))}', is outside its folder"
            )
    return manifest


def _pose(matrix: Any) -> Pose | None:
    """None unless it is a rigid 4 x 4 matrix."""
    if not isinstance(matrix, list) or [len(row) if isinstance(row, list) else 0 for row in matrix] != [4] * 4:
        return None
    if matrix[3] != [0, 0, 0, 1] or not all(type(v) in (int, float) and abs(v) < 1e4 for row in matrix for v in row):
        return None
    pose = Pose(*(tuple(map(float, row)) for row in matrix[:3]))
    (a, b, c, _), (d, e, f, _), (g, h, i, _) = pose
    square = all(math.dist(row[:3], unit[:3]) < 1e-5 for row, unit in zip(pose.inverse() @ pose, Pose(), strict=True))
    return pose if square and a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) > 0 else None


def scene(manifest: Mapping[str, Any], name: str, parts: list[str], roles: list[str], source: str) -> Pieces:
    records = manifest["scenes"].get(name) if isinstance(manifest.get("scenes"), dict) else None
    if not isinstance(records, list) or len(records) > MOST_PIECES:
        raise malformed(source, f"it has no scene `{name}` of up to {MOST_PIECES} pieces")
    pieces = []
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict) or record.get("part") not in parts or record.get("color") not in roles:
            raise malformed(source, f"piece {number} of `{name}` has no known part and colour")
        if (pose := _pose(record.get("transform"))) is None:
            raise malformed(source, f"the transform of piece {number} of `{name}` is not a rigid 4 x 4 matrix")
        pieces.append(Piece(record["part"], record["color"], pose))
    return tuple(pieces)
