"""What the objects are: settings, dimensions, solids and what must be true of them."""
