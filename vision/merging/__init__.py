"""Several photos, or the frames of a sweep, to one table."""
