"""The dictionaries and the blocklist, as the other apps read them."""
