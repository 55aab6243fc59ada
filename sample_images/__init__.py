"""Rendered tables to try the scanner on, each with its board."""
