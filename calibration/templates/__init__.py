"""Fits side templates to labelled tiles and augmented copies of them."""
