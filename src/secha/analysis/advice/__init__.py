"""The best move, solved or tried out."""
