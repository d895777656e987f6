"""The `Snap` requirement of sets built by version 0.2.0.

Frozen: those sets must keep the estimates that they were built with. No live set uses anything here.
"""
