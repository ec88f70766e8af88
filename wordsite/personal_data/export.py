"""Everything stored about a player that they may see. Columns are listed, so no secret slips in."""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Case

from core.limits import Limit
from games.models import Game, Move, Seat
from games.queries.batches import games_in_batches
from players.models import Player
from players.queries.names import marked_name_of

# Section: the model, its field that names the player, and the columns to give.
SECTIONS = {
    "email_addresses": ("account.EmailAddress", "user", "email verified primary"),
    "linked_accounts": ("socialaccount.SocialAccount", "user", "provider uid extra_data"),
    "second_factors": ("mfa.Authenticator", "user", "type created_at last_used_at"),
    "photo": ("players.Photo", "player", "picture"),
    "former_names": ("players.FormerName", "player", "name given_up_at"),
    "time_zone_changes": ("players.ZoneChange", "player", "at zone_before"),
    "vacations": ("players.Vacation", "player", "first_day last_day began ended"),
    "friends": ("players.Friendship", "player", "friend__username since"),
    "friend_requests_sent": ("players.FriendRequest", "sender", "recipient__username sent_at"),
    "friend_requests_received": ("players.FriendRequest", "recipient", "sender__username sent_at"),
    "blocked": ("players.Block", "player", "blocked__username"),
    "groups": ("players.Membership", "player", "group__name since is_organiser"),
    "notice_choices": ("players.NoticeChoice", "player", "kind push mail"),
    "notices": ("players.Notice", "player", "kind created_at outcome seen mailed_at"),
    "push_offer": ("players.PushOffer", "player", "made_at awaits_install"),
    "push_devices": ("players.PushDevice", "player", "endpoint added_at"),
    "api_tokens": ("players.Token", "player", "name scope created_at used_at"),
    "invitations_sent": ("games.Invitation", "sender", "kind recipient__username sent_at answer"),
    "invitations_received": ("games.Invitation", "recipient", "sender__username sent_at answer"),
    "chat_messages": ("games.ChatMessage", "sender", "game text sent_at"),
    "game_notes": ("games.GameNote", "player", "game text"),
    "shared_cards": ("games.SharedCard", "player", "game"),
    "insights": (
        "training.Insight",
        "player",
        "game opening_turns opening_lost middle_turns middle_lost end_turns end_lost bingos_found"
        " bingos_missed missed_words played_words",
    ),
    "reports": ("games.Report", "reporter", "game reason made_at"),
    "ratings": ("games.Rating", "player", "language pool mu sigma wins losses draws"),
    "rating_changes": ("games.RatingChange", "player", "game language pool before after at"),
    "competition_entries": (
        "competitions.Entry",
        "player",
        "competition__name status entered_at rests_in checked_in_at",
    ),
    "competition_places": (
        "competitions.Place",
        "player",
        "division seed withdrawn rank points spread move",
    ),
    "pairings_moving_first": ("competitions.Pairing", "first", "division round game absent"),
    "pairings_moving_second": ("competitions.Pairing", "second", "division round game absent"),
    "corrections_made": (
        "competitions.Correction",
        "made_by",
        "pairing ended first_score second_score loser reason made_at",
    ),
    "wordif": (
        "puzzles.Attempt",
        "player",
        "language date started_at counts unranked played_as_guest words extra_words boxes result"
        " score",
    ),
    "training_ratings": ("training.Solver", "player", "language mu sigma tried solved"),
    "training_tries": (
        "training.Try",
        "player",
        "exercise outcome tried_at rating_before rating_after",
    ),
    "training_mistakes": (
        "training.Mistake",
        "player",
        "game step scored loss due_on failures outcome",
    ),
    "word_proposals": ("words.Proposal", "player", "dictionary word kind reason status created_at"),
}
_ACCOUNT = [
    "username",
    "display_name",
    "email",
    "time_zone",
    "language",
    "theme",
    "sound",
    "vibration",
    "declared_bot",
    "date_joined",
    "last_login",
]
_MOVE = ["seat", "kind", "tiles", "words", "points", "made_at"]
_ROWS_AT_ONCE = 1000
_DOWNLOADS = Limit("data-downloads", 10, 3600)


def hand_over(player: Player) -> Iterator[str]:
    """The export, for a player who asks for it. It is costly, so they can do that only so often."""
    _DOWNLOADS.spend(player.pk)
    return export(player)


def export(player: Player) -> Iterator[str]:
    """One JSON object, in pieces that each take a bounded amount of memory."""
    yield '{"account": ' + _json({column: getattr(player, column) for column in _ACCOUNT})
    lists = {section: _rows(player, *source) for section, source in SECTIONS.items()}
    lists["wordfeud"] = map(_games, games_in_batches(Seat.objects.filter(player=player)))
    for section, batches in lists.items():
        yield f', "{section}": ['
        for number, batch in enumerate(batches):
            yield (", " if number else "") + _json(batch)[1:-1]
        yield "]"
    yield "}"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def _rows(player: Player, model: str, field: str, columns: str) -> Iterator[list[dict[str, Any]]]:
    own = apps.get_model(model)._default_manager.filter(**{field: player}).order_by("pk")
    names = [column.split("__")[0] for column in columns.split()]
    later = rows = own.values_list("pk", *map(_selected, columns.split()))
    while batch := list(later[:_ROWS_AT_ONCE]):
        yield [dict(zip(names, map(_as_text, row[1:]), strict=True)) for row in batch]
        later = rows.filter(pk__gt=batch[-1][0])


def _selected(column: str) -> Case | str:
    relation, _, last = column.partition("__")
    return marked_name_of(relation) if last == "username" else column


def _as_text(value: object) -> object:
    """JSON holds no bytes, and the only ones here are a photo's."""
    if isinstance(value, bytes | memoryview):
        return f"data:image/webp;base64,{b64encode(value).decode()}"
    return value


def _games(games: list[Game]) -> list[dict[str, Any]]:
    moves = defaultdict(list)
    for move in Move.objects.filter(game__in=games).values("game", *_MOVE):
        moves[move.pop("game")].append(dict(move))
    return [_game(game, moves[game.pk]) for game in games]


def _game(game: Game, moves: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "id": game.pk,
        "dictionary": game.edition.dictionary_id,
        "layout": game.layout,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "ending": game.ending,
        "seed": bytes(game.seed).hex() if game.is_over else None,
        "seats": [_seat(seat) for seat in game.pair],
        "moves": [_move(move, game) for move in moves],
    }


def _seat(seat: Seat) -> dict[str, Any]:
    return {
        "player": seat.player.marked_name,
        "score": seat.score,
        "result": seat.result,
        "rack": seat.rack if seat.game.is_over else None,
    }


def _move(move: dict[str, Any], game: Game) -> dict[str, Any]:
    secret = move["kind"] == Move.Kind.SWAP and not game.is_over
    return move | {"tiles": [None] * len(move["tiles"])} if secret else move
