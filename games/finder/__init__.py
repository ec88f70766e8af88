"""The word finder at /finder/. It sees no board or rack of any game on the site."""
