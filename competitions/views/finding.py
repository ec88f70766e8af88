"""What an address names. To an outsider, nothing of a group's competition exists."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from competitions.models import Competition, Division, Pairing, Season
from competitions.models.competition import CompetitionQuerySet
from players.http.requests import player_of


def visible(request: HttpRequest) -> CompetitionQuerySet:
    return Competition.objects.visible_to(player_of(request))


def find_competition(request: HttpRequest, pk: int) -> Competition:
    return get_object_or_404(visible(request).select_related("group", "dictionary"), pk=pk)


def find_season(request: HttpRequest, pk: int, number: int) -> Season:
    return get_object_or_404(find_competition(request, pk).seasons, number=number)


def find_division(request: HttpRequest, pk: int) -> Division:
    found = Division.objects.select_related(
        "season__competition__group", "season__edition__dictionary"
    )
    return get_object_or_404(found, pk=pk, season__competition__in=visible(request))


def find_pairing(request: HttpRequest, pk: int) -> Pairing:
    found = Pairing.objects.select_related("division__season__competition")
    return get_object_or_404(found, pk=pk, division__season__competition__in=visible(request))


def require_organiser(request: HttpRequest, competition: Competition) -> None:
    if not competition.is_organiser(player_of(request)):
        raise PermissionDenied
