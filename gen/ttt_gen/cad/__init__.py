"""CadQuery, in a process of its own."""
