"""Working one input out: what each kind does, and playing on until somebody must be asked."""
