"""What a setting's text means."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from ttt_models.errors import BadValue, in_terminal, said, shown
from ttt_models.geometry import drawing, lettering
from ttt_models.pictures.refusals import TRACE, Unreadable
from ttt_models.reading.node import Node, plain
from ttt_models.reading.shapes import shapes
from ttt_models.settings import colors
from ttt_models.settings.schema import BED, Setting

MILLIMETRES = {
    **dict.fromkeys(("mm", "millimetres", "millimeters"), 1.0),
    "cm": 10.0,
    "m": 1000.0,
    **dict.fromkeys(("in", "inch", "inches", '"', "\u2033", "\u201d"), 25.4),
    **dict.fromkeys(("ft", "foot", "feet", "'", "\u2032", "\u2019"), 304.8),
}
SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
MOST_CORNERS = 100
_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?)\s*(\D*)")


def _example(field: Setting[Any]) -> str:
    return plain(
        field.default
        or {"color": "white", "numbers": (0, 0), "polygons": [[(0, 0), (18, 0), (18, 28), (0, 28)]]}.get(field.kind, 0)
    )


def _scalar(node: Node, field: Setting[Any]) -> str:
    if node.text is None or node.empty:
        found = "it has no value" if node.empty else "it takes one value, not a list or section"
        raise BadValue(said(f"{found}. Write it like {_example(field)}", in_terminal(", or remove the line")))
    return node.text.strip()


def number(text: str, field: Setting[Any]) -> float:
    typed = unicodedata.normalize("NFKC", text[:80].replace("\u2033", '"')).strip().lower()
    match = _NUMBER.fullmatch(re.sub("^[\u2212\u2013]", "-", typed))
    units = {
        "": 1.0,
        **(MILLIMETRES if field.unit == "mm" else {"%": 0.01, "x": 1.0} if field.kind == "number" else {}),
    }
    unit = match[2].strip().rstrip(".") if match else "?"
    if not match or unit not in units or len(text) > 80:
        raise BadValue(f"'{shown(text)}' is not a number. Write it like {_example(field)}")
    value = round(float(match[1].replace(",", ".")) * units[unit], 6) + 0.0
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", match[1]) and float(match[1].replace(",", "")) * units[unit] <= field.high:
        either = f"{match[1].replace(',', '')} or {match[1].replace(',', '.')}"
        raise BadValue(f"the comma in '{shown(text)}' could mark thousands or decimals. Write {either}")
    whole = field.kind.startswith("integer")
    if not field.low <= value <= field.high:
        nearest = plain(float(min(max(value, field.low), field.high)))
        limits = f"{plain(float(field.low))} to {plain(float(field.high))} {field.unit}".strip()
        why = f". {field.otherwise}" if field.otherwise and value > field.high else ""
        raise BadValue(f"{shown(text)} is out of range ({limits}). The nearest allowed is {nearest}{why}")
    if whole and value != math.floor(value):
        raise BadValue(f"{shown(text)} is not a whole number. Use {round(value)}")
    return int(value) if whole else value


def _entries(node: Node, field: Setting[Any]) -> list[str]:
    """A list's entries, from [20, 26], 20 26, 220x220x250 or 20,5; 26,5."""
    if node.items is not None:
        texts, typed = [_scalar(item, field) for item in node.items], node.source.strip("[] ")
        if ";" not in typed and len(texts) != 1 and not _mixed_commas(typed, field):
            return texts
        typed = typed if len(texts) != 1 else texts[0]
    else:
        typed = _scalar(node, field)
    typed = " ".join(typed.split())
    if ";" in typed:
        return typed.split(";")
    if _mixed_commas(typed, field):
        points = re.sub(r"(?<=\d),(?=\d)", ".", typed)
        raise BadValue(
            f"'{shown(typed)}' is ambiguous: a comma is both a decimal mark and a separator here. "
            f"Use decimal points, as in [{shown(points)}], or put a space after every comma"
        )
    *entries, last = re.split(r"\s*[,xX\u00d7*]\s*|\s+(?=[-+.\d])", typed)
    unit = re.search(r"[a-zA-Z]*$", last[-12:])  # in 22 x 22 x 25 cm, one unit serves for all
    return [*(entry + unit[0] if unit and entry[-1:].isdigit() else entry for entry in entries), last]


def _mixed_commas(typed: str, field: Setting[Any]) -> bool:
    bare = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "0", typed)
    return field.kind != "integers" and bool(re.search(r"\d,\d", bare) and re.search(r",\s|\d\s+\d|\d\s*x\s*\d", bare))


def _numbers(node: Node, field: Setting[Any]) -> tuple[float, ...] | None:
    if (node.empty or node.items == []) and field.default is None:
        return None
    entries, (fewest, most) = _entries(node, field), field.count
    if field is BED and len(entries) == 2:
        raise BadValue(
            said("it needs its height too, as a third number", in_terminal(f". Write it like {_example(field)}"))
        )
    if not fewest <= len(entries) <= most:
        wanted = f"{fewest}" if fewest == most else f"{fewest} to {most}"
        commas = "; a decimal comma splits a number, so use points" if len(entries) > most else ""
        raise BadValue(f"it takes {wanted} numbers, not {len(entries)}{commas}. Write it like {_example(field)}")
    return tuple(number(entry, field) for entry in entries)


def _polygons(node: Node, field: Setting[Any]) -> tuple[tuple[tuple[float, ...], ...], ...]:
    areas = [] if node.empty else node.items
    if areas is not None and len(areas) <= field.count[1]:
        corners = [[_entries(corner, field) for corner in area.items or ()] for area in areas]
        if all(3 <= len(area) <= MOST_CORNERS and all(len(corner) == 2 for corner in area) for area in corners):
            return tuple(tuple(tuple(number(entry, field) for entry in corner) for corner in area) for area in corners)
    limits = f"up to {field.count[1]} areas of 3 to {MOST_CORNERS} corners"
    raise BadValue(f"it takes a list of {limits}. Write it like {_example(field)}")


def _choice(node: Node, field: Setting[Any]) -> str:
    text = _scalar(node, field)
    choice = re.sub(r"[ _]", "-", unicodedata.normalize("NFC", text).lower().rstrip("\u00b0"))
    if (choice := dict(field.spellings).get(choice, choice)) not in field.choices:
        raise BadValue(
            f"'{shown(text)}' is not a choice. Use {' or '.join(field.choices)}. {field.otherwise}".rstrip(". ")
        )
    return choice


def _switch(node: Node, field: Setting[Any]) -> bool:
    text = _scalar(node, field)
    if text.lower() not in SWITCH:
        raise BadValue(f"'{shown(text)}' is not true or false. Use one of those")
    return SWITCH[text.lower()]


def _color(node: Node, field: Setting[Any]) -> str:
    if not field.default and not re.match(r"\s*#\w", node.source) and (node.empty or node.text in ("", "none")):
        return ""  # it is unset
    text = _scalar(node, field)
    try:
        if rgb := re.fullmatch(r"(?i)rgb\( *(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3}) *\)", text):
            return colors.code(f"rgb({','.join(rgb.groups())})")
        if re.fullmatch(r"#[0-9a-fA-F]{3}|#?[0-9a-fA-F]{6}", text):
            return colors.code("#" + text.lstrip("#").lower())
        word = " ".join(re.split(r"[\s_-]+", text.lower())).strip()
        code = colors.code(word)
        return word if word.replace(" ", "").isalpha() else code  # a name stays, so that the guide can say it back
    except ValueError:
        raise BadValue(
            f"'{shown(text)}' is not a colour. Use a name such as teal, or \"{field.default or '#f28c18'}\""
        ) from None


def _spelt(text: str) -> str:
    """Without the marks that ask for colour. A phone's heart and star become the plain ones, unless they are joined."""
    bare = re.sub("[\ufe0e\ufe0f]", "", text).replace("\u2b50", "\u2605")
    return re.sub("(?<!\u200d)\u2764(?!\u200d)", "\u2665", bare)


def _text(node: Node, field: Setting[Any]) -> str:
    if node.text is None:
        raise BadValue("it takes text. Put it in quotes")
    if node.plain and re.match(r"\s*#[^\s#]", node.source):
        raise BadValue("YAML reads an unquoted # as the start of a comment. Put the whole text in quotes")
    text = "" if node.empty else unicodedata.normalize("NFC", node.text).strip()
    if field.count[1] > 1:  # a shell or a one-line box has no other way to break a line
        text = _spelt(text.replace("\\n", "\n"))
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if any(unicodedata.category(character) in ("Cc", "Cs") for line in lines for character in line):
        raise BadValue("it has a character that cannot be printed. Retype it")
    if len(lines) > field.count[1]:
        raise BadValue(f"it has {len(lines)} lines. Keep it to {'one line' if field.count[1] == 1 else 'two lines'}")
    if len(text) > field.high:
        raise BadValue(f"it is too long, at {len(text)} characters. Shorten it to at most {field.high:g}")
    return "\n".join(lines)


def choices(field: Setting[Any]) -> str:
    """Of a setting that also takes a picture."""
    return f"{', '.join(field.choices)}, an emoji, one or two letters or digits, or an SVG, PNG, JPEG or WebP file"


def _emblem(node: Node, field: Setting[Any]) -> str:
    """One of the choices, something typed, an outline as a config keeps it, or a picture file."""
    text = _scalar(node, field)
    typed = _spelt(unicodedata.normalize("NFC", text))
    if (name := dict(field.spellings).get(typed.lower(), typed.lower())) in (*field.choices, *drawing.SYMBOLS):
        return name
    if drawing.is_outline(typed) or drawing.is_typed(typed):
        return typed
    if len(typed) <= 16 and "." not in typed and (cause := lettering.too_new(typed)):
        raise BadValue(f"{cause}. Use an older one, or a picture of it")
    if typed.endswith(".") and drawing.is_typed(initials := re.sub(r"[. ]", "", typed)):
        raise BadValue(f"a full stop is too small to carve. Leave it out, and write '{initials}'")
    return _picture(text, node, field)


def _picture(name: str, node: Node, field: Setting[Any]) -> str:
    from ttt_models.pictures import files  # late, as it loads Pillow

    try:
        data = node.opener(name, files.LARGEST)
    except BadValue as error:
        named = re.search(r"\.\w\w|[/\\]", name)
        cause = f"{shown(name, 200)}: {error}" if named else f"'{shown(name)}' is not a choice. Use {choices(field)}"
        raise BadValue(cause) from None
    from ttt_models.pictures.reading import Picture

    try:
        found = Picture(data).usual()
    except Unreadable as error:
        raise BadValue(f"{shown(name, 200)}: {error}. Or give it to {TRACE}") from None
    except BadValue as error:
        raise BadValue(f"{shown(name, 200)}: {error}. If it then comes out badly, give it to {TRACE}") from None
    node.is_traced, node.loses_much = True, found.loses_much
    return found.outline


_READERS: dict[str, Callable[[Node, Setting[Any]], Any]] = {
    **dict.fromkeys(("number", "integer"), lambda node, field: number(_scalar(node, field), field)),
    **dict.fromkeys(("numbers", "integers"), _numbers),
    "polygons": _polygons,
    "choice": _choice,
    "switch": _switch,
    "color": _color,
    "text": _text,
    "emblem": _emblem,
    "shapes": shapes,
}


def value(node: Node, field: Setting[Any]) -> Any:
    return _READERS[field.kind](node, field)
