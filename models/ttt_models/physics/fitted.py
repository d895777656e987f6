"""Allowances for stress that no plane section shows. `python -m tools.fit` finds each from finite-element solves.

tools/solves/results.json holds those solves, and a test holds that each figure here is on the safe side of them all.
"""

PLATE_SHARE = 0.88  # of a plate's strength that is left where a post stands on it
SLIT_END = 0.115  # mm. Times the strength and sqrt(floor's thickness x wall's height), it tears the floor there
FINGER_LOAD = 14.3  # N: an X holds 30 N anywhere on its face if each finger can bear this in plain bending
