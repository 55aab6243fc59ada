"""Reads what one photo shows of each cell: crops, light, side templates and taught pictures."""
