"""Results of the analyses, drawn in a terminal."""
