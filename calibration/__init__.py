"""Builds side templates from labelled photos."""
