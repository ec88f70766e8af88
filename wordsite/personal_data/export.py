"""Everything stored about a player that they may see. Columns are listed, so no secret slips in."""

from typing import Any

from django.apps import apps

from games.models import Game, Move, Seat
from players.models import Player

# Section: the model, its field that names the player, and the columns to give.
SECTIONS = {
    "email_addresses": ("account.EmailAddress", "user", "email verified primary"),
    "linked_accounts": ("socialaccount.SocialAccount", "user", "provider uid extra_data"),
    "second_factors": ("mfa.Authenticator", "user", "type created_at last_used_at"),
    "time_zone_changes": ("players.ZoneChange", "player", "at zone_before"),
    "friends": ("players.Friendship", "player", "friend__username since"),
    "friend_requests_sent": ("players.FriendRequest", "sender", "recipient__username sent_at"),
    "friend_requests_received": ("players.FriendRequest", "recipient", "sender__username sent_at"),
    "blocked": ("players.Block", "player", "blocked__username"),
    "groups": ("players.Membership", "player", "group__name since"),
    "notice_choices": ("players.NoticeChoice", "player", "kind push mail"),
    "notices": ("players.Notice", "player", "kind created_at outcome"),
    "push_devices": ("players.PushDevice", "player", "endpoint added_at"),
    "invitations_sent": ("games.Invitation", "sender", "kind recipient__username sent_at answer"),
    "invitations_received": ("games.Invitation", "recipient", "sender__username sent_at answer"),
    "chat_messages": ("games.ChatMessage", "sender", "game text sent_at"),
    "reports": ("games.Report", "reporter", "game reason made_at"),
    "ratings": ("games.Rating", "player", "language mu sigma wins losses draws"),
    "rating_changes": ("games.RatingChange", "player", "game language before after at"),
    "wordif": (
        "puzzles.Attempt",
        "player",
        "date started_at counts played_as_guest words extra_words boxes result score",
    ),
    "word_proposals": ("words.Proposal", "player", "dictionary word kind reason status created_at"),
}
_ACCOUNT = ["username", "email", "time_zone", "language", "date_joined", "last_login"]


def export(player: Player) -> dict[str, Any]:
    games = Game.objects.played_by(player).with_seats().prefetch_related("moves").order_by("pk")
    return {
        "account": {column: getattr(player, column) for column in _ACCOUNT},
        **{section: _rows(player, *source) for section, source in SECTIONS.items()},
        "wordfeud": [_game(game) for game in games.select_related("edition")],
    }


def _rows(player: Player, model: str, field: str, columns: str) -> list[dict[str, Any]]:
    rows = apps.get_model(model)._default_manager.filter(**{field: player}).order_by("pk")
    return [
        {column.split("__")[0]: value for column, value in row.items()}
        for row in rows.values(*columns.split())
    ]


def _game(game: Game) -> dict[str, Any]:
    return {
        "id": game.pk,
        "dictionary": game.edition.dictionary_id,
        "layout": game.layout,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "ending": game.ending,
        "seed": bytes(game.seed).hex() if game.is_over else None,
        "seats": [_seat(seat) for seat in game.pair],
        "moves": [_move(move, game) for move in game.moves.all()],
    }


def _seat(seat: Seat) -> dict[str, Any]:
    return {
        "player": seat.player.name,
        "score": seat.score,
        "result": seat.result,
        "rack": seat.rack if seat.game.is_over else None,
    }


def _move(move: Move, game: Game) -> dict[str, Any]:
    secret = move.kind == Move.Kind.SWAP and not game.is_over
    return {
        "seat": move.seat,
        "kind": move.kind,
        "tiles": [None] * len(move.tiles) if secret else move.tiles,
        "words": move.words,
        "points": move.points,
        "made_at": move.made_at,
    }
