"""The leaderboard page: a player with their friends, one of their groups, or the bots."""

from datetime import date, datetime, timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from core.http.fragments import fingerprint, htmx_of, page_or_part, unless_shown
from core.http.paging import chosen_page, pager
from core.paging import page_of
from core.refusals import Refused
from games.display.ladder import ladder_in
from games.display.ratings import standings
from games.models.rating import PROVISIONAL_GAMES
from games.services.bots import NAMES
from games.services.ratings import LADDER_TOPIC, RATINGS_TOPIC
from players.display.circles import circle_of
from players.http.requests import player_of
from players.http.topics import follow, follow_all
from players.models import Player
from players.services.changes import counters_of
from puzzles.display.addresses import address_of, own_language
from puzzles.display.leaderboard import Period, day_table, period_table
from puzzles.queries.puzzles import playable_on
from puzzles.queries.topics import results_topic, topics_of_table
from puzzles.queries.visitors import Visitor
from puzzles.rules.languages import LANGUAGES, Language
from words.models import LANGUAGES as TILE_LANGUAGES


def circle_context(request: HttpRequest) -> dict[str, Any]:
    """The `players` in the table, the viewer's `groups`, and the `group` that `?group=` chose."""
    if not (circle := circle_of(player_of(request), request.GET.get("group", ""))):
        raise Http404
    return {"players": circle.players, "groups": circle.groups, "group": circle.group}


@require_safe
@login_required
def wordfeud(request: HttpRequest) -> HttpResponse:
    viewer, context = player_of(request), circle_context(request)
    follow(request, RATINGS_TOPIC)
    language, pool = request.GET.get("language", ""), request.GET.get("pool", "")
    table = standings(viewer, context["players"], language, pool)
    page = page_of(table.rows, chosen_page(request), lambda row: row.player.pk == viewer.pk)
    context |= {
        "standings": table,
        "rows": page.rows,
        "elsewhere": page.elsewhere,
        "provisional_games": PROVISIONAL_GAMES,
        **pager(page.number, page.pages),
    }
    state = [(row.rank, row.player.face, row.rating and row.rating.games) for row in page.rows]
    return page_or_part(
        request, "wordsite/leaderboard_wordfeud.html", context, state=(state, page.pages)
    )


@require_safe
@login_required
def bots(request: HttpRequest) -> HttpResponse:
    viewer, asked = player_of(request), request.GET.get("language", "")
    follow(request, LADDER_TOPIC)
    language = asked if asked in TILE_LANGUAGES else "en"
    page = page_of(
        ladder_in(language, NAMES),
        chosen_page(request),
        lambda rung: bool(rung.rating and rung.rating.player_id == viewer.pk),
    )
    context = {
        "language": language,
        "language_name": TILE_LANGUAGES[language],
        "languages": TILE_LANGUAGES,
        "rows": page.rows,
        "elsewhere": page.elsewhere,
        "provisional_games": PROVISIONAL_GAMES,
        **pager(page.number, page.pages),
    }
    state = [(row.rank, row.face, row.rating and row.rating.games) for row in page.rows]
    return page_or_part(
        request, "wordsite/leaderboard_bots.html", context, state=(state, page.pages)
    )


@require_safe
@login_required
def wordif(request: HttpRequest) -> HttpResponse:
    """The page; for htmx its table alone, or 204 if none of its players has had a result."""
    viewer, now = player_of(request), timezone.now()
    today = viewer.today(now)
    periods = {
        Period.DAY.value: _("Day"),
        Period.WEEK.value: _("Week"),
        Period.MONTH.value: _("Month"),
        Period.ALL.value: _("All time"),
    }
    period = request.GET.get("period", Period.DAY)
    language = LANGUAGES.get(request.GET.get("language") or own_language().code)
    if period not in periods or not language:
        raise Http404
    context = circle_context(request)
    players = context["players"]
    topics = topics_of_table(language, [player.pk for player in players])
    follows = fingerprint(topics)
    if htmx_of(request) and request.GET.get("follows", follows) != follows:
        return HttpResponseClientRefresh()  # Only a whole page can follow a new member.
    follow_all(request, topics)
    version = fingerprint(counters_of([results_topic(language, one.pk) for one in players]))
    context.update(language=language, periods=periods, period=period, today=today)
    context.update(version=version, follows=follows)
    context["seconds_to_next"] = Visitor(viewer).seconds_to_next_puzzle(now)

    def draw(part: str = "") -> HttpResponse:
        table = _wordif_table(request, language, players, Period(period), now)
        return render(request, f"wordsite/leaderboard_wordif.html{part}", context | table)

    return unless_shown(request, version, lambda: draw("#live")) if htmx_of(request) else draw()


def _wordif_table(
    request: HttpRequest, language: Language, players: list[Player], period: Period, now: datetime
) -> dict[str, object]:
    viewer, page = player_of(request), chosen_page(request)
    if period is not Period.DAY:
        table = period_table(language, viewer, players, period, now, page)
        return {"rows": table.rows, **pager(table.page, table.pages)}
    today = viewer.today(now)
    day = _chosen_day(request, today)
    table = day_table(language, viewer, players, day, now, page)
    return {
        "rows": table.rows,
        **pager(table.page, table.pages),
        "day": day,
        "day_before": str(max(day, date.min + timedelta(1)) - timedelta(1)),
        # Today has no date in its address, which then still means today tomorrow.
        "day_after": str(day + timedelta(1)) if day < today - timedelta(1) else None,
        "puzzle_address": address_of(language, day, today),
        "words_hidden": not table.shows_words and playable_on.exists(language, day),
    }


def _chosen_day(request: HttpRequest, today: date) -> date:
    try:
        return date.fromisoformat(request.GET.get("date") or str(today))
    except ValueError:
        raise Refused(
            _("That is not a date. Write it like %(date)s."), "not_a_date", date=today
        ) from None
