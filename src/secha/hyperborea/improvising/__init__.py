"""Whatever the players try: saves and effects on demand, the ground, and changed sheets."""
