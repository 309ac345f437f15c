"""The commands of the prompt, a module for each part of its help."""
