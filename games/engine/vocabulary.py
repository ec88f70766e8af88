"""The part of a dictionary that an ordinary player would know."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from games.engine.everyday import everyday_short_words
from games.engine.inflections import inflections
from words.lexicon.alphabets import Word
from words.lexicon.base_forms import other_forms
from words.lexicon.commonness import common_words
from words.lexicon.graph import WordGraph

# A rarer word only looks like a form of a known one, as ANES does.
_INFLECTIONS_SIZE = 50
# Shorter words are counted along with initials and pieces of words, so they are judged instead.
_SHORTEST_COUNTED = 3


@lru_cache(maxsize=32)
def known_words(words: WordGraph, size: int, studied: int = 0) -> WordGraph:
    """The words up to one size of commonness, the everyday short ones, and their inflections.

    Every word of up to `studied` tiles is known as well, as a player learns them from a list.
    """
    language = words.alphabet.language

    def valid(texts: Iterable[str]) -> set[Word]:
        return {word for word in map(words.alphabet.spell, texts) if word and word in words}

    counted = (text for text in common_words(language, size) if len(text) >= _SHORTEST_COUNTED)
    stems = valid(everyday_short_words(language)) | valid(counted)
    texts = {"".join(stem) for stem in stems}
    written = common_words(language, max(size, _INFLECTIONS_SIZE)) - texts
    regular = (form for text in texts for form in inflections(language, text))
    listed = (form for form in other_forms(language, texts) if len(form) >= _SHORTEST_COUNTED)
    forms = valid(written.intersection(chain(regular, listed)))
    return WordGraph.build(words.alphabet, chain(stems, forms, words.words(longest=studied)))
