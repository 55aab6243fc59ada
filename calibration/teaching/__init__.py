"""From the players' answers to lessons."""
