"""The `seasoned` tactic: how a veteran would play, by rules of thumb quick enough to sample."""
