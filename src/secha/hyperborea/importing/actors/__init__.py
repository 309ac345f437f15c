"""Actors of Foundry VTT: the system `hyp3e`, and the older `hyperborea`."""
