"""The `moutons` command: argument parsing and printing only."""
