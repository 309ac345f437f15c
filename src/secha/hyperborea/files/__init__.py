"""Encounter files and catalogues: their keys, and the way from them to a fight and back."""
