"""The admin site, and the pages of it that no app owns."""
