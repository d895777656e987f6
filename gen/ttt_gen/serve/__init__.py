"""The customiser: a thin page over the same pipeline as `build`."""
