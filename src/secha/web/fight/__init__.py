"""A fight on the screens of the game master, the players and the room."""
