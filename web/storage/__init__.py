"""Games in SQLite. It knows no HTTP."""
