"""Wastelands (Пустоши): wound tracks, reach and the exploding d6. Its rules are W1-W25."""
