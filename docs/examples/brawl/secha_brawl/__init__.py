"""A tavern brawl: a tiny rule set, to show how one is added to Secha."""
