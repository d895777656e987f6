"""From recipes to meshes and STEP files."""
