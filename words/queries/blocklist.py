"""Words that bots never play and puzzles never offer. People may still play them."""

from words.lexicon.offensive import offensive_words
from words.models import BlockedWord


def blocked_words(language: str) -> frozenset[str]:
    """The shipped list with the editors' changes, in upper case. Costs one query."""
    rows = dict(BlockedWord.objects.filter(language=language).values_list("word", "blocked"))
    return frozenset(word for word in offensive_words(language).union(rows) if rows.get(word, True))
