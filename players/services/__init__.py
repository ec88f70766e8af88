"""Every write about players, with its locks, limits and notices."""
