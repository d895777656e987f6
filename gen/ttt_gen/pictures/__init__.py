"""Pictures of meshes, drawn with numpy: no screen or GPU, and the same bytes every time."""
