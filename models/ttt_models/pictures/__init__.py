"""From a picture file to an outline with two levels. It loads Pillow and scipy, so only a picture imports it."""
