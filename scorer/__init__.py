"""The game: faces, boards, their notation, and scores. No OpenCV and no I/O."""
