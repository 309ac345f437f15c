"""What everybody sees of a fight: the turn, the ground, the cards and the log."""
