"""What a player needs in order to go up, in a sentence."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions.queries.tables import Table
from competitions.rules.prospects import Chance, Prospect


def prospect_in_words(standing: Table, player_id: int | None) -> str:
    """Empty for anyone who is not playing in this division of a league."""
    season = standing.division.season
    place = standing.places.get(player_id) if player_id else None
    if not place or place.withdrawn or season.is_over or not season.competition.is_league:
        return ""
    if standing.division.tier == 1:
        return _for_the_title(standing.prospect(place.player_id, 1))
    up, _down = standing.zones
    prospect = standing.prospect(place.player_id, up.sure)
    with_luck = standing.prospect(place.player_id, up.sure + up.maybe) if up.maybe else prospect
    if prospect.chance is Chance.GONE and with_luck.chance is not Chance.GONE:
        return _("Second place may take you up, if it beats those of the other divisions.")
    return _for_promotion(prospect)


def _for_promotion(prospect: Prospect) -> str:
    match prospect.chance:
        case Chance.SURE:
            return _("You are sure to go up.")
        case Chance.OWN_HANDS:
            return ngettext(
                "Win %(count)d more game and you are sure to go up.",
                "Win %(count)d more games and you are sure to go up.",
                prospect.wins,
            ) % {"count": prospect.wins}
        case Chance.NEEDS_HELP:
            return _("You can still go up, but it depends on other games or on spread.")
        case Chance.GONE:
            return _("You can no longer go up this season.")


def _for_the_title(prospect: Prospect) -> str:
    match prospect.chance:
        case Chance.SURE:
            return _("The title is yours.")
        case Chance.OWN_HANDS:
            return ngettext(
                "Win %(count)d more game and the title is yours.",
                "Win %(count)d more games and the title is yours.",
                prospect.wins,
            ) % {"count": prospect.wins}
        case Chance.NEEDS_HELP:
            return _("You can still win the title, but it depends on other games or on spread.")
        case Chance.GONE:
            return _("The title is out of reach this season.")
