"""From a board to its score, verdicts, questions and warnings."""
