"""Between fights: the home page, the builder and rosters."""
