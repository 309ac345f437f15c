"""Typed lines in both languages: orders, dice and commands, and their replies as data."""
