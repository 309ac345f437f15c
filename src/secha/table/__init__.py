"""A running fight, free of any terminal or page. Start from `table.Table` and `saved`."""
