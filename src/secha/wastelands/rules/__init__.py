"""The rules of a turn, W5-W24, and what the game master may do above them."""
