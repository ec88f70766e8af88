"""Reads the files that people bring: word lists, and what the puzzle import shares with them."""
