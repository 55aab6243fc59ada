"""Backups of the data folder, restoring one, and saving what can be saved of a damaged file."""
