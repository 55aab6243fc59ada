"""Infers a board, its doubts and its questions from observations and the players' log. It uses no pixels."""
