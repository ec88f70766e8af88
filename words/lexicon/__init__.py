"""Alphabets, word graphs and what is known of words. Nothing here needs Django."""
