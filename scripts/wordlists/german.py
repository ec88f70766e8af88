"""German words. Nouns and names are both capitalised, so the names have to be found."""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.wordlists.hunspell import Hunspell, Stem
from scripts.wordlists.judgements import listed

_PARTICLES = listed("de", "particles")
_PLACE = re.compile(
    r"[A-ZÄÖÜ].*(au|bach|berg|brück|burg|dorf|feld|fels|hafen|hagen|hain|hausen|heim|hof|horst"
    r"|kirchen|land|mann|mark|see|stadt|stein|tal|wald)(e|er|erin)?"
)


def without_names(words: list[str], hunspell_share: Path) -> Iterator[str]:
    """`words` less the forms of names, known by the Hunspell dictionary of the same author.

    It lists a noun a second time, in lower case, for use inside compounds, and seldom does so for
    a person's or a firm's name. judged/de.toml holds the exceptions both ways.
    """
    hunspell = Hunspell(hunspell_share / "hunspell" / "de_DE.dic")
    stems = {stem.text for stem in hunspell.stems()}
    nouns, names = listed("de", "nouns"), listed("de", "names")

    def is_name(stem: Stem) -> bool:
        if stem.text in names:
            return True
        return stem.text.istitle() and stem.text.lower() not in stems and stem.text not in nouns

    unwanted = set(hunspell.forms(is_name)) - set(hunspell.forms(lambda stem: not is_name(stem)))
    return (word for word in words if (word.islower() or word.istitle()) and word not in unwanted)


def short_imperatives(words: set[str]) -> Iterator[str]:
    """MACH beside MACHE, which the source gives for few verbs.

    Only for weak verbs. A participle in ge- shows that the verb has no prefix that would part.
    """
    for word in words:
        stem = word.removesuffix("en")
        if word.islower() and stem != word and {f"{stem}e", f"{stem}st", f"{stem}te"} <= words:
            bases = {stem.removeprefix(prefix) for prefix in ("be", "ent", "er", "ver", "zer")}
            if any(f"ge{base}t" in words for base in bases):
                yield stem


def is_separable_verb(form: str, base: str, words: set[str]) -> bool:
    """Whether `form` is a particle and a known form of a verb, as RUNTERGEZOGEN is."""
    return any(
        base.startswith(particle)
        and base.endswith("n")
        and base.removeprefix(particle) in words
        and form.startswith(particle)
        and form.removeprefix(particle).removeprefix("zu") in words
        for particle in _PARTICLES
    )


def is_like_a_place(base: str) -> bool:
    """To the spell checker, Rosenheim and Hoffmann are compounds like any other."""
    return bool(_PLACE.fullmatch(base))
