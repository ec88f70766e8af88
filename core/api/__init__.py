"""What the apps' parts of the API share."""
