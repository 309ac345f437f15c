"""A stat block's attacks and damage: their grammar, their pairing, and the weapons they make."""
