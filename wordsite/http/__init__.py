"""What every request and reply goes through."""
