"""Matching a loosely typed name."""

import re

from ttt_models.errors import UserError, shown

MOST_LISTED = 100


def squashed(name: str) -> str:
    return re.sub(r"[\W_]+", "", name[:200].casefold().replace("+", "plus"))


def listing(names: list[str]) -> str:
    more = [f"... and {len(names) - MOST_LISTED} more"] if len(names) > MOST_LISTED else []
    return "".join(f"\n  {shown(name, 100)}" for name in names[:MOST_LISTED] + more)


def pick(typed: str, names: list[str]) -> str:
    """The one preset of a bundle that `typed` means. Case and punctuation do not count."""
    if typed in names:
        return typed
    wanted, words = squashed(typed), [squashed(word) for word in re.split(r"[\s_-]+", typed[:200])]
    for matches in (
        lambda form: form == wanted,
        lambda form: form.endswith(wanted),
        lambda form: wanted in form,
        lambda form: all(word in form for word in words),
    ):
        found = [name for name in names if wanted and matches(squashed(name))]
        if len(found) == 1:
            return found[0]
        if found:
            raise UserError(f"'{shown(typed)}' matches more than one printer. Give --profile one of:{listing(found)}")
    raise UserError(f"No printer in the bundle is called '{shown(typed)}'. Give --profile one of:{listing(names)}")
