"""H30: spells, potions and whatever else has an effect."""
