"""From what people type to settings that can be built. Nothing here loads CadQuery, so it answers at once."""
