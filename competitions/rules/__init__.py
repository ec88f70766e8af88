"""Tables, tiers and pairings as pure functions. A player is an id."""
