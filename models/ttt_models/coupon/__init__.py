"""The calibration print: a peg, and a plate of holes that step through the whole clearance range."""
