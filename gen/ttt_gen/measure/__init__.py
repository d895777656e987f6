"""Measuring meshes. Nothing here knows what the parts are, or the dimensions that made them."""
