"""Solving a fight: its graph of states, its exact odds and one side's best play."""
