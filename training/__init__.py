"""Draws tables, and trains the grid and pond models on them. Not part of the installed package."""
