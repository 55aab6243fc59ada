"""Finds the cells of a layout in a photo, for any game's tiles."""
