"""Whatever the players try: overrides, saves and effects on demand, the ground, changed sheets."""
