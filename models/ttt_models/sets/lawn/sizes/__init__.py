"""Arithmetic: from settings to frozen sizes, in millimetres. The layer height changes none of them."""
