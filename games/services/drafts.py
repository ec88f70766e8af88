"""What tiles would score if they were played. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.limits import LocalLimit
from core.refusals import Illegal
from games.models import Seat
from games.refusals import OnEdition, refusal_of
from games.rules.board import Placement
from games.rules.scoring import Score, ScoredWord
from games.rules.turns import State, score_draft
from words.queries.editions import graph_of

DRAFTS = LocalLimit(600)


@dataclass(frozen=True, slots=True)
class Draft:
    score: Score
    words: list[tuple[ScoredWord, bool | None]]  # each with whether it is valid, if that is told


def draft_in(seat: Seat, placements: Sequence[Placement]) -> Draft:
    """The draft, or `Refused`. Its words are judged only in a game that was set up for that."""
    DRAFTS.spend(seat.player_id)
    game = seat.game
    return _draft(game, game.state(), seat.number, placements, judged=game.check_words)


def draft_at(
    sender: object, game: OnEdition, earlier: State, placements: Sequence[Placement]
) -> Draft:
    """The same, for whoever was to move in a position that holds no secret."""
    DRAFTS.spend(sender)
    return _draft(game, earlier, earlier.to_move, placements, judged=True)


def _draft(
    game: OnEdition, state: State, seat: int, placements: Sequence[Placement], *, judged: bool
) -> Draft:
    try:
        score = score_draft(state, seat, placements)
    except Illegal as illegal:
        raise refusal_of(illegal, game) from None
    graph = graph_of(game.edition_id) if judged else None
    return Draft(
        score, [(it, None if graph is None else it.letters in graph) for it in score.words]
    )
