import hashlib


def fingerprint(*shown: object) -> str:
    """Changes when `shown` does. A page sends it back, and is spared a swap if nothing is new."""
    return hashlib.blake2s(repr(shown).encode(), digest_size=8).hexdigest()
