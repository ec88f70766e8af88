"""Every write to the dictionaries, and their editions as the other apps read them."""
