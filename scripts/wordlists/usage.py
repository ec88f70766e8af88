"""How people write, from two PyPI packages. Only building the lists needs them installed."""

from collections.abc import Mapping
from functools import cache


@cache
def frequencies(language: str) -> Mapping[str, float]:
    """wordfreq's share of running text for each form, the commonest first.

    It is all in lower case, and holds names, English and typing errors. So it may nominate a word,
    but never admits one.
    """
    import wordfreq

    bands = enumerate(wordfreq.get_frequency_list(language))
    return {form: 10 ** (-band / 100) for band, forms in bands for form in forms}


@cache
def lemmas(language: str) -> Mapping[str, str]:
    """simplemma's base form for each form that it knows. Names and German nouns have capitals."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    return dict(DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language).items())
