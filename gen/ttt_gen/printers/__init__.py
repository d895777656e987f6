"""What --printer can name: a bundled printer, a printer file, or a slicer's profile."""
