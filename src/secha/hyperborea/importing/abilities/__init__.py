"""Powers from text, by the table of phrases."""
