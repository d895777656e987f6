"""One module per part, from its shape to a CadQuery solid standing on z = 0 as it prints."""
