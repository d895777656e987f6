"""manifest.json: writing it, and reading one that may be damaged or hostile."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ttt_gen.system import about, files
from ttt_models.description.design import Design
from ttt_models.errors import UserError, shown

NAME = "manifest.json"
CONFIG = "config.yaml"  # the resolved settings, beside it
CARD = "rules-card.pdf"
PROJECT = "project.3mf"
PROJECT_SETTINGS = "Metadata/project_settings.config"  # within it
FORMAT = 2
STANDARD_FIT, COUPON_FOLDER = "standard", "coupon"  # folders of a release
KEPT, REPRINT = "kept", "reprint"  # folders of a set: what has been replaced, and what to print now
LARGEST = 1 * files.MIB
MOST_COPIES = 30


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


def is_one(data: bytes) -> bool:
    """Whether a file of unknown kind is a manifest."""
    with suppress(UserError):
        return bool(decode(data, NAME))
    return False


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


def listed(manifest: Mapping[str, Any]) -> dict[str, Any]:
    """The digest of each file that was written with it."""
    return dict(found) if isinstance(found := manifest.get("files"), dict) else {}


def lists(manifest: Mapping[str, Any], name: str, data: bytes) -> bool:
    """Whether a file is just as it was written."""
    return listed(manifest).get(name) == about.digest(data)


def has_step_files(manifest: Mapping[str, Any]) -> bool:
    return any(name.startswith("step/") for name in listed(manifest))


def copies(manifest: Mapping[str, Any]) -> int:
    """How many sets it was built for."""
    order = manifest.get("order")
    found = order.get("copies") if isinstance(order, dict) else None
    return found if isinstance(found, int) and 1 <= found <= MOST_COPIES else 1


def stl_names(design: Design) -> dict[str, str]:
    return {part.name: f"stl/{design.prefix}_{part.name}.stl" for part in design.parts}


def version(manifest: Mapping[str, Any]) -> tuple[int, ...]:
    """Of the program that wrote it."""
    return tuple(map(int, re.findall(r"\d{1,6}", str(manifest.get("generator", "")))))


def earlier(manifest: Mapping[str, Any]) -> list[str]:
    """The identities that its set has had, as version 0.5.0 noted them."""
    return list(map(str, found)) if isinstance(found := manifest.get("earlier"), list) else []


def is_name(text: str) -> bool:
    """Whether it can go in the name of a part's file."""
    return bool(re.fullmatch("[a-z0-9][a-z0-9-]{0,60}", text))


def prefix(manifest: Mapping[str, Any]) -> str:
    """Of its parts' files, which says what kind of set or test print it is."""
    return next((part["file"].rpartition("/")[2].partition("_")[0] for part in manifest.get("parts", ())), "")
