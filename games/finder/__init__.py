"""The word finder at /finder/. It knows nothing of any game on the site."""
