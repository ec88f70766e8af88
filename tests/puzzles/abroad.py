"""A Dutch and a Swedish puzzle, each with a way to win it."""

from puzzles.rules.languages import LANGUAGES
from tests.puzzles.playing import publish
from words.queries.editions import current_edition

DUTCH, SWEDISH = LANGUAGES["nl"], LANGUAGES["sv"]
PUZZLES = {
    DUTCH: {"answer": "KRANT", "grid": "ADEGHIJKLMNORSTZ"},
    SWEDISH: {"answer": "BJÖRK", "grid": "ÅÄÖABDGHJKLMNRST"},
}
WINS = {
    DUTCH: "DIJK +K ZIER +R JA +A ZIJN +N HET +T",
    SWEDISH: "BÅT +B JÄMN +J Ö +Ö HÅRD +R SKÄL +K",
}


def publish_in(language, *dates, **fields):
    edition = current_edition(language.dictionary)
    return publish(*dates, language=language.code, edition=edition, **PUZZLES[language] | fields)
