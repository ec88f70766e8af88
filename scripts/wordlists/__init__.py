"""Builds words/data. The site never imports this."""
