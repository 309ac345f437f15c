"""The table in a browser: a thin client of `table` and `analysis`, for any rule set."""
