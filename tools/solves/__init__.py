"""Finite-element solves of the exported parts, which share none of the checks' arithmetic."""
