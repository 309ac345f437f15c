"""Events, actions and the board, in words."""
