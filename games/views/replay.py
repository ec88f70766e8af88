"""A finished game's replay, download and draws: for its players, or by its shared link."""

from importlib import resources

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from core.http.fragments import htmx_of
from games.display.facts import facts_of
from games.display.gcg import write_gcg
from games.display.replay import draws_of, replay_view
from games.models import Game
from games.notation import read_number
from games.services import sharing
from games.services.seats import check_over
from games.views.game import current_seat
from players.http.requests import link_to


@login_required
@require_safe
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    game = _finished(request, pk)
    link = game.share_token and reverse("games:shared_replay", args=[game.share_token])
    return _replay(request, game, game_id=pk, link=link and link_to(request, link))


@require_safe
def shared_replay(request: HttpRequest, token: str) -> HttpResponse:
    return _replay(request, _shared(token), token=token)


@login_required
@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    change = sharing.stop_sharing if "stop" in request.POST else sharing.share
    turn = read_number(request.POST.get("turn", "0"))
    change(_finished(request, pk))
    return redirect(reverse("games:replay", args=[pk], query={"turn": turn}, fragment="share"))


@login_required
@require_safe
def download(request: HttpRequest, pk: int) -> HttpResponse:
    return _download(_finished(request, pk))


@require_safe
def shared_download(request: HttpRequest, token: str) -> HttpResponse:
    return _download(_shared(token))


@login_required
@require_safe
def bag(request: HttpRequest, pk: int) -> HttpResponse:
    game = current_seat(request, pk).game
    return _bag(request, game, game.get_absolute_url(), reverse("games:download", args=[pk]))


@require_safe
def shared_bag(request: HttpRequest, token: str) -> HttpResponse:
    back, gcg = (reverse(f"games:shared_{name}", args=[token]) for name in ("replay", "download"))
    return _bag(request, _shared(token), back, gcg)


@require_safe
def fair_bag(request: HttpRequest) -> HttpResponse:
    return render(request, "games/fair_bag.html")


@require_safe
def checker(request: HttpRequest) -> HttpResponse:
    script = resources.files("games").joinpath("check_bag.py").read_text(encoding="utf-8")
    return _attachment(script, "check_bag.py")


def _finished(request: HttpRequest, pk: int) -> Game:
    game = current_seat(request, pk).game
    check_over(game)
    return game


def _shared(token: str) -> Game:
    return get_object_or_404(Game.objects.finished(), share_token=token)


def _replay(request: HttpRequest, game: Game, **context: object) -> HttpResponse:
    context["replay"] = replay_view(game, read_number(request.GET.get("turn", "0")))
    if htmx_of(request):
        return render(request, "games/replay.html#position", context)
    return render(request, "games/replay.html", context | {"facts": facts_of(game)})


def _bag(request: HttpRequest, game: Game, back: str, gcg: str) -> HttpResponse:
    context: dict[str, object] = {"facts": facts_of(game), "back": back}
    if game.is_over:
        context |= {"seed": bytes(game.seed).hex(), "draws": draws_of(game), "gcg": gcg}
    return render(request, "games/fair_bag.html", context)


def _download(game: Game) -> HttpResponse:
    return _attachment(write_gcg(game), f"wordfeud-{game.pk}.gcg")


def _attachment(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)
