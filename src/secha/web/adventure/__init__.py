"""Adventures in the page: building one, and running it from scene to scene."""
