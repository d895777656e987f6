"""Poses, outlines and lettering as plain arithmetic. Only `solids` imports CadQuery."""
