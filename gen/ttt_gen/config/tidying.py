"""Text that YAML will accept, undoing what editors and word processors do."""

import math
import re

_SPACES = " \t\u00a0\u2007\u2009\u202f\u3000"
_KEY = r"[A-Za-z][\w. -]{0,40}"
_COLOR_KEY = r"(?:case|grid|player[ _-]?\d|colou?rs?\.[\w-]{1,20})"
_QUOTED = r"""\"[^\"]*\"|'[^']*'"""


_WINDOWS_PATH = r"""(?i)((?:emblem|file|player[ _-]?\d): *)"((?![^"]+\\\\)[^"]*\\[^"]*\.\w{3,4})\""""


def _literal_path(found: re.Match[str]) -> str:
    """Windows copies a path in double quotes, within which YAML would take each backslash for an escape."""
    return "{}'{}'".format(found[1], found[2].replace("'", "''"))


def _quoted_color(found: re.Match[str]) -> str:
    return f'{found[1]}"{found[2]}"' if found[2] else found[0]


def _tidied_line(body: str) -> str:
    body = re.sub(r"^```\w*$", "", body.rstrip(_SPACES))  # a fence, pasted along with an example
    if not re.search("[\"'\u201c\u2018\u201e]", body):
        body = re.sub(f"[{_SPACES}]", " ", body)
    body = re.sub(rf"^({_KEY})[:\uff1a][{_SPACES}]*(?=\S)", r"\1: ", body)  # no space after the colon, or an odd one
    body = re.sub(rf"(?i){_QUOTED}|((?:^|[{{,] *){_COLOR_KEY}: *)(#[0-9a-f]{{3,8}})(?=$|[\s,}}])", _quoted_color, body)
    body = re.sub(_WINDOWS_PATH, _literal_path, body)
    curly = re.fullmatch(rf"({_KEY}: )[\u201c\u201e\u2018](.*?)[\u201d\u201c\u2019](\s+#.*)?", body)
    if curly and not re.search("[\u201c\u201d\u201e\u2018]", curly[2]):  # else they are quotations within the text
        body = "{}'{}'{}".format(curly[1], curly[2].replace("'", "''"), curly[3] or "")
    return body


def tidied(text: str) -> str:
    """Line for line, so that line numbers still hold."""
    tab = min((len(indent) for indent in re.findall(r"(?m)^( +)[^\s#]", text)), default=2)
    lines, text_from = [], math.inf  # the indent past which lines go on with a key's text, and are left as typed
    for line in text.split("\n"):
        body = line.lstrip(_SPACES)
        indent = sum(tab if space == "\t" else 1 for space in line[: len(line) - len(body)])
        if body and indent <= text_from:
            body = _tidied_line(body)
            text_from = indent if re.match(rf"{_KEY}: +[^\s#\[{{&]", body) else math.inf
        lines.append(" " * indent + body)
    return "\n".join(lines)
