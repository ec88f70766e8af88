"""Wordif’s pages."""
