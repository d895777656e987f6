"""Config files and flags: reading them as entries for `ttt_models.reading`, and writing settings back out."""
