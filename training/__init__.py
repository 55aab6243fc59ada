"""Draws tables, and trains the grid model on them. Not part of the installed package."""
