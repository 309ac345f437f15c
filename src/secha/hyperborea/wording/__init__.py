"""All that Hyperborea says: its words, prompts, log and board."""
