"""What is public about a game and stays the same from its first turn."""

from dataclasses import dataclass

from games.models import Game
from games.rules.bag import seed_hash


@dataclass(frozen=True, slots=True)
class Facts:
    dictionary: str
    dictionary_code: str
    edition_id: int
    language: str
    letters: tuple[str, ...]
    random_board: bool
    turn_hours: int
    check_words: bool
    seed_hash: str


def facts_of(game: Game) -> Facts:
    dictionary = game.edition.dictionary
    return Facts(
        dictionary=str(dictionary),
        dictionary_code=dictionary.code,
        edition_id=game.edition_id,
        language=game.language,
        letters=game.tile_set.letters,
        random_board=game.has_random_board,
        turn_hours=int(game.turn_length.total_seconds()) // 3600,
        check_words=game.check_words,
        seed_hash=seed_hash(bytes(game.seed)),
    )
