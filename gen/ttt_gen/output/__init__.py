"""The files of a built set."""
