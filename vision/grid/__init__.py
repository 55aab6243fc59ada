"""Pixels to cells, for any game's tiles."""
