"""Turns a set into files: reading configs, meshing, measuring, checking and writing."""
