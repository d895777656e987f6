"""The words in which a set describes itself: parts, scenes, requirements and its guide."""
