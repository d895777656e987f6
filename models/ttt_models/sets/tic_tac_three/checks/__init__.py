"""What must be true of the meshes. Each limit here is what a hand or a game needs, and never follows the design."""
