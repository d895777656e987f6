"""Arithmetic: from settings to frozen sizes, in millimetres. Heights are above the table, with the case shut.

No clearance or fit reaches the board or the outside of a cone, and each fit reaches only its own part. So one bad
joint costs one reprint, and cones from different printers play together.
"""
