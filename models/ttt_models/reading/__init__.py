"""From what people type to settings that can be built. Nothing here imports numpy, so it answers at once."""
