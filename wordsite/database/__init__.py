"""How the site waits for its database, and meets its failures."""
