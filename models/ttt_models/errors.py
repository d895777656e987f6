"""The one kind of error that users see."""


class UserError(Exception):
    """The input is wrong or cannot be built, or a file cannot be read or written. The message says what to do."""


class PartError(UserError):
    """A part's own code failed. Its `__cause__` has the traceback."""


def shown(text: object, most: int = 60) -> str:
    """A user's text, made safe and short enough to quote in a message."""
    plain = "".join(character if character.isprintable() else repr(character)[1:-1] for character in str(text)[:400])
    return plain if len(plain) <= most else plain[: most - 3] + "..."


class BadValue(Exception):
    """The message gives the cause and the fix."""
