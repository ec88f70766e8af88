"""What is so of players, for services and display alike."""
