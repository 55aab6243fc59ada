"""A score in words, and whether an enclosure can still be closed."""
