"""Wordfeud's rules, as pure functions over frozen values."""
