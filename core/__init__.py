"""What every app needs, and no app owns. Nothing here has a table or knows a game."""
