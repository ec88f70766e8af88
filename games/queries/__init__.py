"""What is so of games, for services and display alike."""
