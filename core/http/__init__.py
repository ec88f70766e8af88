"""What the apps' views share."""
