"""What one viewer may see of Wordif, as plain data."""
