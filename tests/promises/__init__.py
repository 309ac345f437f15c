"""The two promises: programs keep working, and stored data opens."""
