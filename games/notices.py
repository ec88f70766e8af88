"""What Wordfeud's notices say, and when one is no longer worth sending."""

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.clock import time_left
from games.display.invitations import describe_terms, headline_for_invited
from games.display.lists import calls_on
from games.display.moves import move_lines
from games.models import Game, Invitation, Seat
from games.models.notice_kinds import NoticeKind
from games.queries.deadlines import credit_outages
from players.models import Notice, Player
from players.notices.wording import Wording, adds_to_badge, words


@adds_to_badge
def _turns_waiting(player: Player) -> int:
    return calls_on(player).turns


def _turns(count: int) -> Wording:
    title = ngettext("You have %(count)d new turn", "You have %(count)d new turns", count)
    return Wording(title % {"count": count}, _("All your games are here:"), reverse("games:list"))


@words(NoticeKind.TURN, place=10, gathered=_turns)
def _turn(notice: Notice) -> Wording | None:
    if not (seat := _seat_if_unchanged(notice)):
        return None
    return Wording(
        _("Your turn against %(name)s") % {"name": seat.other.player.face.label},
        _last_move(seat.game) or _("The game has begun, and you move first."),
        seat.game.get_absolute_url(),
        urgent=True,
    )


@words(NoticeKind.DEADLINE, place=20, mail=True)
def _deadline(notice: Notice) -> Wording | None:
    if not (seat := _seat_if_unchanged(notice)):
        return None
    credit_outages([seat.game])
    deadline, now = seat.game.deadline, timezone.now()
    if not deadline or not now < deadline <= now + seat.game.warning:
        return None
    return Wording(
        _("Your game against %(name)s: %(time_left)s")
        % {"name": seat.other.player.face.label, "time_left": time_left(deadline, now)},
        _("Move by %(time)s, or you lose the game.")
        % {"time": date_format(timezone.localtime(deadline), "l H:i T")},
        seat.game.get_absolute_url(),
        urgent=True,
    )


@words(NoticeKind.DAY_GIVEN, place=30)
def _day_given(notice: Notice) -> Wording | None:
    if not (seat := _seat_if_unchanged(notice)):
        return None
    credit_outages([seat.game])
    if not (deadline := seat.game.deadline):
        return None
    return Wording(
        _("%(name)s gave you a day more") % {"name": seat.other.player.face.label},
        _("This turn ends %(time)s.")
        % {"time": date_format(timezone.localtime(deadline), _("D j M, H:i"))},
        seat.game.get_absolute_url(),
    )


@words(NoticeKind.GAME_END, place=40)
def _game_end(notice: Notice) -> Wording | None:
    if not (seat := _seat_if_unchanged(notice)):
        return None
    titles: dict[str, str] = {
        Seat.Result.WON: _("You won against %(name)s"),
        Seat.Result.LOST: _("You lost to %(name)s"),
        Seat.Result.DRAWN: _("You drew with %(name)s"),
    }
    score = _("The final score is %(mine)d to %(theirs)d.")
    return Wording(
        titles[seat.result] % {"name": seat.other.player.face.label},
        f"{_last_move(seat.game)} {score % {'mine': seat.score, 'theirs': seat.other.score}}",
        seat.game.get_absolute_url(),
    )


@words(NoticeKind.INVITATION, place=50, mail=True)
def _invitation(notice: Notice) -> Wording | None:
    waiting = Invitation.objects.open().filter(recipient=notice.player_id)
    if not (invitation := waiting.filter(sender=notice.about["sender"]).order_by("pk").last()):
        return None
    terms = " · ".join(describe_terms(invitation.terms))
    return Wording(headline_for_invited(invitation), terms, reverse("games:list"))


def _seat_if_unchanged(notice: Notice) -> Seat | None:
    """The recipient's seat, unless the game has moved on since the notice was written."""
    game = Game.objects.filter(pk=notice.about["game"], step=notice.about["step"]).first()
    return game.seat_of(notice.player) if game else None


def _last_move(game: Game) -> str:
    lines = move_lines(game, list(game.moves.filter(step=game.step - 1)))
    return lines[0].sentence if lines else ""
