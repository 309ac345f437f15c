"""A table in a messenger: what each chat holds, and what a line or a button does there."""
