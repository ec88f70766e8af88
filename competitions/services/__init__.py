"""Every write. Locks go competition, division, games, players."""
