"""Test cases: their format, and reading them."""
