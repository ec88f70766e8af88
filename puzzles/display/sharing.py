"""A result as text for a chat. It names no letter."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from players.models import Player
from players.queries.groups import groups_of
from puzzles.rules.attempt import Result, State
from puzzles.rules.clues import Clues
from puzzles.rules.scoring import Award, Medal, award_for

_MISS, _HIT = "❌", "🟨"
_EMOJI = {
    Medal.GOLD: "🥇",
    Medal.SILVER: "🥈",
    Medal.BRONZE: "🥉",
    Medal.DUCK: "🦆",
    Award.ROSETTE: "✅",
    Award.TROPHY: "🏆",
    Award.CROWN: "👑",
}


@dataclass(frozen=True, slots=True)
class GroupLink:
    id: int
    name: str
    path: str  # by which anyone can join


def share_text(state: State, clues: Clues, *, counts: bool, streak: int, link: str) -> str:
    title = "%(title)s, %(date)s" if counts else _("%(title)s, %(date)s (from the archive)")
    won = state.result is Result.WON
    turns = "".join(
        _MISS if turn in clues.misses else _EMOJI[medal] if won else _HIT
        for turn, medal in enumerate(state.medals)
    )
    if won:
        score = _("%(score)s points") % {"score": number_format(state.score, force_grouping=True)}
        result = [f"{_EMOJI[award_for(state.score)]} {score}", turns]
    else:
        result = [_("It got away from me."), turns]
    if won and streak:
        days = ngettext("%(days)s day in a row", "%(days)s days in a row", streak)
        result.append("🔥 " + days % {"days": streak})
    names = {"title": state.language.title, "date": date_format(state.date, _("j M Y"))}
    return "\n".join([title % names, *result, link])


def group_links(player: Player) -> list[GroupLink]:
    """Of the player's own groups, whose pages show each member the same link."""
    return [
        GroupLink(group.pk, group.name, reverse("players:group_link", args=[group.token]))
        for group in groups_of(player)
    ]
