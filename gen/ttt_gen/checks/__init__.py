"""Holding measured meshes to what a design requires."""
