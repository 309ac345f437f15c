"""An encounter's odds as one HTML file to keep, and the charts that it is made of."""
