"""What a request knows of its player."""
