"""Varying an encounter: balance, comparisons and sweeps."""
