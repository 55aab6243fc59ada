"""Overlays and debug pictures."""
