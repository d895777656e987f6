"""How a build tells its own files from anyone else's."""

MARK = "made by ttt-models"  # near the start or end of every file that we write
