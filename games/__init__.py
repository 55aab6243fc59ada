"""Games, their results, tables, players and the season, and the commands that change them. It knows no HTTP."""
