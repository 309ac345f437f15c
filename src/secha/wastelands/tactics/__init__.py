"""How the program plays a side: `plain`, and `seasoned` with its judgements."""
