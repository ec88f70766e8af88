"""What is so of puzzles and their players, for services and display alike."""
