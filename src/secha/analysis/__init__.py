"""Odds, advice and balance, all from playing the rules themselves."""
