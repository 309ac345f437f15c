"""The table in a terminal: the prompt, the board and the menus."""
