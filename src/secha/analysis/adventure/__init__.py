"""The odds of a whole adventure, scene after scene."""
