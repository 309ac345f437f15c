"""H2-H4: all of the geometry. Places, distances, bands, ranks and movement."""
