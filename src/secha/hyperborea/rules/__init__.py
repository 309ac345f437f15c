"""The rules of a round, H5-H29, and what the game master may do above them."""
