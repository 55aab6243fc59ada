"""Reading and writing boards as text."""
