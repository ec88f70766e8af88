"""What has happened to a player's games and invitations since their program was last told."""

from typing import Literal, NamedTuple

from django.db.models import Q
from django.utils import timezone

from core.api.errors import ROOT
from core.api.shapes import Reply
from games import models
from games.api.invitations import Invitation
from games.queries.invitations import listed_for
from players.models import Player


class InvitationEvent(Reply):
    """Someone has invited me."""

    type: Literal["invitation"] = "invitation"
    invitation: Invitation


class InvitationClosedEvent(Reply):
    """An invitation to me or from me has been answered or withdrawn, or has lapsed."""

    type: Literal["invitation_closed"] = "invitation_closed"
    id: int


class GameEvent(Reply):
    """I am in a game that runs."""

    type: Literal["game"] = "game"
    game: int


class TurnEvent(Reply):
    """It is my turn. Fetch the game, and move."""

    type: Literal["turn"] = "turn"
    game: int
    step: int


class ChatEvent(Reply):
    """My opponent has written."""

    type: Literal["chat"] = "chat"
    game: int
    unread: int


class GameOverEvent(Reply):
    """One of my games has ended."""

    type: Literal["game_over"] = "game_over"
    game: int
    result: Literal["won", "lost", "drawn", "void"]


class PresenceEvent(Reply):
    """A live game or challenge needs me there. It comes every few seconds while that lasts."""

    type: Literal["presence"] = "presence"
    game: int | None
    """Null for the lobby."""
    post: str
    """The path to POST to, to say that I am."""


Event = (
    InvitationEvent
    | InvitationClosedEvent
    | GameEvent
    | TurnEvent
    | ChatEvent
    | GameOverEvent
    | PresenceEvent
)


class _Standing(NamedTuple):
    turn: int | None  # the step, if it is the player's to take
    unread: int
    result: str
    live: bool


class News:
    """It keeps no log. A new one tells of all that waits, so a break or a restart loses nothing."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._invitations: set[int] = set()
        self._games: dict[int, _Standing] = {}
        self.presences: list[PresenceEvent] = []

    def look(self) -> list[Event]:
        """What is new. Both reads come first, so one that fails leaves all for the next look."""
        invitations = list(listed_for(self._player, timezone.now()).open().order_by("pk"))
        games = self._standings()
        events = self._of_invitations(invitations)
        for game, standing in games.items():
            events += _of_game(game, self._games.get(game), standing)
        self._invitations = {one.pk for one in invitations}
        self._games = {game: one for game, one in games.items() if not one.result}
        self.presences = [
            PresenceEvent(game=game, post=f"{ROOT}games/{game}/here")
            for game, one in self._games.items()
            if one.live
        ]
        if any(one.is_challenge and one.clock.is_live for one in invitations):
            self.presences.append(PresenceEvent(game=None, post=f"{ROOT}lobby/here"))
        return events

    def _of_invitations(self, invitations: list[models.Invitation]) -> list[Event]:
        closed = self._invitations - {one.pk for one in invitations}
        return [
            *(InvitationClosedEvent(id=pk) for pk in sorted(closed)),
            *(
                InvitationEvent(invitation=Invitation.of(one, self._player))
                for one in invitations
                if one.pk not in self._invitations and one.sender_id != self._player.pk
            ),
        ]

    def _standings(self) -> dict[int, _Standing]:
        seats = models.Seat.objects.filter(
            Q(result="") | Q(game__in=list(self._games)), player=self._player
        )
        found = seats.select_related("game").defer("rack", "game__board", "game__bag", "game__seed")
        return {seat.game_id: _standing(seat) for seat in found.order_by("game")}


def _standing(seat: models.Seat) -> _Standing:
    game = seat.game
    mine = seat.is_to_move and game.clock_state != models.ClockState.WAITING
    return _Standing(game.step if mine else None, seat.unread, seat.result, game.clock.is_live)


def _of_game(game: int, before: _Standing | None, now: _Standing) -> list[Event]:
    events: list[Event] = [] if before else [GameEvent(game=game)]
    if now.unread > (before.unread if before else 0):
        events.append(ChatEvent(game=game, unread=now.unread))
    if now.turn is not None and (not before or now.turn != before.turn):
        events.append(TurnEvent(game=game, step=now.turn))
    if now.result:
        events.append(GameOverEvent(game=game, result=now.result))
    return events
