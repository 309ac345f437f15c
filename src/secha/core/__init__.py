"""What every rule set and every client shares: dice, the protocol, events and the drivers."""
