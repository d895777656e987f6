"""Poses, outlines and lettering as plain arithmetic, and the few ways in which they become solids."""
