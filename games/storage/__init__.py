"""The data folder: games and the taught box in SQLite, and their migrations."""
