"""What `wordsite serve` starts, and how."""
