"""What one viewer may see of a competition, as plain data."""
