"""What the notices of leagues and tournaments say, and when one is no longer worth sending."""

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.models import Competition, Place
from competitions.models.notice_kinds import NoticeKind
from competitions.models.season import Stage
from players.models import Notice
from players.notices.wording import Wording, words


@words(NoticeKind.SEASON_START, place=52, mail=True)
def _start(notice: Notice) -> Wording | None:
    if not (place := _place(notice)) or place.division.stage != Stage.RUNNING:
        return None
    division, season = place.division, place.division.season
    values = {"name": season.competition.name, "season": season.number, "round": season.round}
    if season.competition.is_league:
        title = _("%(name)s: season %(season)d has begun") % values
        body = _("You play in division %(division)s. All your games are open, until %(time)s.") % {
            "division": division.name,
            "time": date_format(timezone.localtime(season.ends_at), _("D j M, H:i")),
        }
    elif season.round == notice.about["round"] and not season.next_round_at:
        title = _("%(name)s: round %(round)d has begun") % values
        body = _("See whom you play.")
    else:
        return None
    return Wording(title, body, division.get_absolute_url(), urgent=season.competition.is_live)


@words(NoticeKind.SEASON_END, place=54)
def _end(notice: Notice) -> Wording | None:
    if not (place := _place(notice)):
        return None
    division, season = place.division, place.division.season
    values = {"name": season.competition.name, "season": season.number}
    ranked = {"rank": place.rank, "count": division.places.count()}
    lines = [_("You finished in place %(rank)d of %(count)d.") % ranked]
    if not season.competition.is_league:
        return Wording(_("%(name)s has ended") % values, lines[0], division.get_absolute_url())
    if season.competition.ended_at:
        lines.append(_("That was the last season."))
    elif place.must_enter_again:
        lines.append(
            _("You lost most of your games on time or by forfeit. Enter again to play on.")
        )
    elif place.move:
        lines.append(_("You go up.") if place.move == Place.Move.UP else _("You go down."))
    title = _("%(name)s: season %(season)d has ended") % values
    return Wording(title, " ".join(lines), division.get_absolute_url())


def _place(notice: Notice) -> Place | None:
    """The recipient's place, unless they have withdrawn or may no longer see it."""
    places = Place.objects.filter(
        division=notice.about["division"],
        player=notice.player_id,
        withdrawn=False,
        division__season__competition__in=Competition.objects.visible_to(notice.player),
    )
    return places.select_related("division__season__competition").first()
