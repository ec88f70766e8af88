"""The letters of each language, and how typed text is spelled with them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property

# A word as tiles: upper-case letters, of which a few are two characters long.
Word = tuple[str, ...]

# From two tiles, the fewest that make a word, to the width of the board.
WORD_LENGTHS = range(2, 16)

_LIGATURES = {"Æ": "AE", "Œ": "OE", "ẞ": "SS", "Ĳ": "IJ"}
# Where Unicode keeps the Latin letters beyond Z, and the accents that can follow a letter.
_EXTENDED_LATIN = (*range(0xC0, 0x250), *range(0x300, 0x370), *range(0x1E00, 0x1F00))


class Alphabet:
    """The letters that one language has tiles for, in the order that word graphs number them.

    `foreign` letters belong to a neighbouring language. They are not plain letters with an accent,
    so a word that holds one cannot be spelled.
    """

    def __init__(self, language: str, letters: str, foreign: str = "") -> None:
        self.language = language
        self.letters: tuple[str, ...] = tuple(letters.split())
        self.index: Mapping[str, int] = {letter: i for i, letter in enumerate(self.letters)}
        self._characters = frozenset("".join(self.letters))
        self._unfolded = self._characters | set(foreign)
        self._tiles = re.compile("|".join(sorted(self.letters, key=len, reverse=True)))

    def __repr__(self) -> str:
        return f"<Alphabet {self.language}>"

    def spell(self, text: str) -> Word | None:
        """The tiles that spell `text`, or None if it is empty or needs one that does not exist.

        Case and Unicode form make no difference. An accent is dropped unless the accented letter
        has a tile of its own, and a two-character tile is always used where it fits.
        """
        text = text.upper()
        if not self._characters.issuperset(text):
            text = "".join(map(self._fold, unicodedata.normalize("NFC", text)))
            if not self._characters.issuperset(text):
                return None
        return tuple(self._tiles.findall(text)) or None

    def respells(self, text: str) -> bool:
        """Whether `spell` has to drop an accent from `text`, or part a ligature."""
        return not self._characters.issuperset(unicodedata.normalize("NFC", text.upper()))

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """How `spell` rewrites capitals, for the browser: plain letters, and all that become them.

        Under "" are the accents that are dropped.
        """
        table: dict[str, str] = {}
        for character in map(chr, _EXTENDED_LATIN):
            if character == character.upper() and (plain := self._fold(character)) != character:
                table[plain] = table.get(plain, "") + character
        return table

    def _fold(self, character: str) -> str:
        if character in self._unfolded:
            return character
        if unicodedata.combining(character):
            return ""
        # One accent at a time, so that Danish Ǻ keeps its ring.
        parts = unicodedata.normalize("NFD", character)
        if len(parts) > 1:
            return self._fold(unicodedata.normalize("NFC", parts[:-1])[0])
        return _LIGATURES.get(character, parts)


_LATIN = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"

# By language. Stored graphs number their letters by these, so an alphabet never changes.
ALPHABETS: Mapping[str, Alphabet] = {
    alphabet.language: alphabet
    for alphabet in (
        Alphabet("en", _LATIN),
        Alphabet("nl", _LATIN),
        Alphabet("sv", "A B C D E F G H I J K L M N O P R S T U V X Y Z Å Ä Ö", foreign="Æ"),
        Alphabet("nb", "A B C D E F G H I J K L M N O P R S T U V W Y Æ Ø Å", foreign="ÄÖ"),
        Alphabet("da", "A B C D E F G H I J K L M N O P R S T U V X Y Z Æ Ø Å", foreign="ÄÖ"),
        Alphabet("de", "A Ä B C D E F G H I J K L M N O Ö P Q R S T U Ü V W X Y Z"),
        Alphabet("fr", _LATIN),
        Alphabet("es", "A B C CH D E F G H I J L LL M N Ñ O P Q R RR S T U V X Y Z"),
        Alphabet("pt", "A B C D E F G H I J L M N O P Q R S T U V X Z Ç"),
        Alphabet("fi", "A B C D E F G H I J K L M N O P R S T U V Y Ä Ö", foreign="ÅÆŠ"),
    )
}
