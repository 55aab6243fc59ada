"""Accuracy and speed benchmarks. Not part of the installed package."""
