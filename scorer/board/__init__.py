"""Terrains, faces, boards and the box that they come from."""
