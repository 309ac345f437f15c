"""What is asked of one viewer, and the ways to answer it."""
