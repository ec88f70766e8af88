"""Changes a dictionary's words without an editor or a proposal."""

from words.services import revising


def change_words(code, add=(), remove=()):
    """The new current edition. Each word is as `"".join(alphabet.spell(text))` gives it."""
    while not revising.adopt(edition := revising.prepare_change(code, set(add), set(remove))):
        pass
    return edition
