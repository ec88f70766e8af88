"""What a header may call a column, in the languages of the tile sets."""

import re
import unicodedata

# Without accents, as are the rest.
_WORD = {
    "en": "word words headword lemma",
    "nl": "woord woorden trefwoord",
    "sv": "ord ordet uppslagsord",
    "nb": "ord ordet oppslagsord",
    "da": "ord ordet opslagsord",
    "de": "wort worter stichwort",
    "fr": "mot mots",
    "es": "palabra palabras lema",
    "pt": "palavra palavras lema",
    "fi": "sana sanat hakusana",
}
# The same languages in turn, where they differ.
_NAMES = {
    "word": " ".join(["term entry", *_WORD.values()]),
    "answer": """answer answers solution antwoord oplossing svar losning løsning fasit antwort
        losung losungswort reponse respuesta solucion resposta solucao vastaus ratkaisu""",
    "date": "date dates datum dato fecha data paivamaara paivays paiva pvm",
    "grid": """grid tiles raster rooster rutnat rutenett gitter grille cuadricula rejilla grelha
        grade ruudukko""",
    "other": """definition definitions meaning translation note notes comment count frequency rank
        freq pos definitie betekenis notitie opmerking aantal frequentie betydelse anteckning
        kommentar antal frekvens definisjon betydning antall bedeutung notiz anzahl haufigkeit sens
        remarque frequence definicion significado nota frecuencia definicao frequencia maaritelma
        merkitys selitys huomautus maara""",
}
_MEANINGS = {name: meaning for meaning, names in _NAMES.items() for name in names.split()}


def meaning(cell: str) -> str:
    """Which of word, answer, date, grid and other the cell names, or "" if none."""
    return _MEANINGS.get(_plain(cell), "")


def says_word(cell: str, language: str) -> bool:
    """Whether the cell is plainly "word" in English or `language`. Swedish MOT is not."""
    return _plain(cell) in f"{_WORD['en']} {_WORD[language]}".split()


def find_column(wanted: str, cells: list[str]) -> int | None:
    """The index of the column that an option gives by its number, or by its name in `cells`."""
    if re.fullmatch("[1-9][0-9]{0,3}", wanted):
        return int(wanted) - 1
    return next(
        (i for i, cell in enumerate(cells) if cell and _plain(cell) == _plain(wanted)), None
    )


def _plain(name: str) -> str:
    """Case, accents, marks and a remark in brackets make no difference."""
    return re.sub(r"\s[(\[].*|[\W_]", "", unicodedata.normalize("NFKD", name[:100].lower()))
