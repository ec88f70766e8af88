"""Every write to puzzles and attempts, and the reads that those rest on."""
