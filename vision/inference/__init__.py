"""From observations and the players' log to a board, its doubts and its questions. No pixels."""
