"""Wordfeud's rules as pure functions over frozen values: no database, clock or hidden randomness."""
