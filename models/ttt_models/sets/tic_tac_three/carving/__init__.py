"""What a team is made with: the blank cone, shapes to draw on it, and ways to carve it."""
