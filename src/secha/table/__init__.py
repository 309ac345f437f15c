"""A running fight, free of any screen: saving, undo and the overrides."""
