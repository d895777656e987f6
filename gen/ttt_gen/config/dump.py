"""Settings written out: as commented YAML that reads back to the same settings, and as nested data."""

import json
import textwrap
from collections.abc import Mapping
from typing import Any

from ttt_models.reading import keys
from ttt_models.reading.node import plain
from ttt_models.reading.values import choices
from ttt_models.settings.own import OWN
from ttt_models.settings.schema import Setting


def allowed(field: Setting[Any]) -> str:
    """The values that a setting takes, in a few words."""
    if field.kind == "emblem":
        return choices(field)
    if field.choices:
        return " or ".join(field.choices)
    if field.kind == "switch":
        return "true or false"
    if field is keys.VERSION:
        return str(field.default)
    if field.kind in ("color", "text", "polygons", "shapes"):
        return {"color": "a name or hex code", "text": f"up to {field.high:g} characters"}.get(field.kind, "a list")
    each = f"{field.low:g} to {field.high:g} {field.unit}".strip()
    fewest, most = field.count
    return each if most == 1 else f"{most if fewest == most else f'{fewest} to {most}'} values, each {each}"


def literal(value: Any, field: Setting[Any]) -> str:
    if field.kind in ("text", "color") or (field.kind == "emblem" and value not in field.choices):
        return json.dumps(value, ensure_ascii=False)
    return "null" if value is None else plain(value)


def to_yaml(values: Mapping[str, Any], heading: str, *, commented: bool = True) -> str:
    lines, current = [f"# {heading}"], ""
    for key, value in values.items():
        field, (section, _, leaf) = keys.every_field()[key], key.rpartition(".")
        indent = "  " if section else ""
        if commented and (section != current or not section):
            lines.append("")
        if section and section != current:
            lines.append(f"{section}:")
        current = section
        if commented:
            lines += [f"{indent}# {line}" for line in textwrap.wrap(f"{field.help} ({allowed(field)})", 100)]
        lines.append(f"{indent}{leaf}: {literal(value, field)}")
    return "\n".join(lines) + "\n"


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in values.items():
        section, _, leaf = key.rpartition(".")
        simple = [shape.entry for shape in value] if key == OWN.key else value
        (data.setdefault(section, {}) if section else data)[leaf] = simple
    return data


def rounded(sizes: Mapping[str, tuple[float, ...] | float]) -> dict[str, list[float] | float]:
    return {
        name: [round(side, 2) for side in size] if isinstance(size, tuple) else round(size, 2)
        for name, size in sizes.items()
    }
