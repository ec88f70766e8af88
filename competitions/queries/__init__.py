"""What is so of competitions, for services and display alike."""
