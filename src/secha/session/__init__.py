"""People at a table: their seats, what each may do and see, and what they type."""
