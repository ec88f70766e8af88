"""What is public about a game and stays the same from its first turn."""

from dataclasses import dataclass

from games.display.clock import describe_clock
from games.models import Game, Watchers
from games.rules.bag import seed_hash


@dataclass(frozen=True, slots=True)
class Facts:
    dictionary: str
    edition_id: int
    language: str
    letters: tuple[str, ...]
    random_board: bool
    clock: str
    allows_vacation: bool
    watchers: str
    check_words: bool
    seed_hash: str


def facts_of(game: Game) -> Facts:
    return Facts(
        dictionary=str(game.edition.dictionary),
        edition_id=game.edition_id,
        language=game.language,
        letters=game.tile_set.letters,
        random_board=game.has_random_board,
        clock=describe_clock(game.clock),
        allows_vacation=game.allows_vacation,
        watchers=str(Watchers(game.watchers).label),
        check_words=game.check_words,
        seed_hash=seed_hash(bytes(game.seed)),
    )
