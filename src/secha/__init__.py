"""Secha: a referee for tabletop fights."""
