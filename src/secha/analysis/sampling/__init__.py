"""Odds from many played fights, with their intervals."""
