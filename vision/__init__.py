"""From a photo to a board: find the grid, match the tiles, weigh the doubts."""
