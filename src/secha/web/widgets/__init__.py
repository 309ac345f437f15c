"""The few parts that every page is built of. Whatever they are given to say stays text."""
