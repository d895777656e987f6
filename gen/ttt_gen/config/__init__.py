"""From what people type to resolved settings. Nothing here imports numpy, so it answers at once."""
