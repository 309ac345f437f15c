"""The combat of Hyperborea, H1-H44."""
