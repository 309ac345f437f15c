"""A league: every weapon, armour or fighter of a list against every other."""
