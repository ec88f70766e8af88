"""Finnish words. A noun has thousands of forms, so Voikko is asked about likely ones only."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product

from scripts.wordlists.checkers import Voikko
from scripts.wordlists.debian import Packages
from scripts.wordlists.usage import frequencies, lemmas
from words.lexicon.alphabets import ALPHABETS, WORD_LENGTHS

_NOT_WORDS = {"etunimi", "sukunimi", "paikannimi", "nimi", "lyhenne", "etuliite"}
_ALL_TRIED = (3, 4)
_LONGEST_EXTENDED = 6
_ENDINGS = ("n", "t", "a", "ä", "i", "in", "en", "ssa", "ssä", "lla", "llä")


@cache
def forms(packages: Packages) -> Mapping[str, str]:
    """Each form with its base form.

    They are the forms that people have written, all that are short, their base forms, and the
    commonest endings on those that are fairly short, since such words decide games.
    """
    voikko, alphabet = Voikko(packages), ALPHABETS["fi"]
    found: dict[str, str] = {}
    tried: set[str] = set()

    def read(texts: Iterable[str]) -> None:
        for text in set(texts) - tried:
            tried.add(text)
            if len(text) in WORD_LENGTHS and text.isalpha() and voikko.takes(text):
                bases = [
                    base
                    for base, kind, case in voikko.readings(text, "BASEFORM", "CLASS", "STRUCTURE")
                    # In STRUCTURE, p is a letter in lower case that is no part of an abbreviation.
                    if kind not in _NOT_WORDS and set(case) <= set("=p") and base.islower()
                ]
                if bases:
                    found[text] = text if text in bases else min(bases, key=rarity)

    def rarity(base: str) -> tuple[float, str]:
        return -frequencies("fi").get(base, 0), base

    letters = "".join(alphabet.letters).lower()
    read(frequencies("fi"))
    read(filter(str.islower, lemmas("fi").values()))
    read("".join(text) for length in _ALL_TRIED for text in product(letters, repeat=length))
    read(found.values())
    # The plural has the stem of the genitive: KÄDEN, KÄDET.
    read(text[:-1] + "t" for text in found if text.endswith("n") and found[text] != text)
    short = [text for text in found if len(text) <= _LONGEST_EXTENDED]
    read(text + ending for text in short for ending in _ENDINGS)
    return found
