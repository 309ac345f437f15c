"""Putting things into words: translation, the log, and the rules manuals."""
