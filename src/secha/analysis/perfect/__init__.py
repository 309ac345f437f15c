"""Perfect play: the equilibrium of a fight in which both sides choose."""
