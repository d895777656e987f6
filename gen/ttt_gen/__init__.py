"""Turns a set into files: reading configs, meshing, measuring, checking and writing."""

MARK = "made by ttt-models"  # near the start or end of every file we write, so that a build can tell its own
