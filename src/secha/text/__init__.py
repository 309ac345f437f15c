"""Putting things into words: the log, HTML, and the rules manuals."""
