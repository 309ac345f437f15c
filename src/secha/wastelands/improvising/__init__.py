"""Whatever the players try: overrides, tests and blows on demand, and changed sheets."""
