"""What one viewer may see of other players."""
