"""The builder, where an encounter or an adventure is put together, and the rosters it draws on."""
