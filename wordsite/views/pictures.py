"""The pictures of link previews, and of a review's card."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.display.review_card import finished_card, shared_card
from games.models import Game
from games.views.game import current_seat
from players.http.requests import sender_of
from wordsite.previews.scenes import CARDS, Scene, final_board, review_card
from wordsite.previews.store import name_of, picture_of


@require_safe
def card(request: HttpRequest, name: str) -> HttpResponse:
    if name not in CARDS:
        raise Http404
    return _picture(request, CARDS[name])


@require_safe
def replay(request: HttpRequest, token: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.finished(), share_token=token)
    return _picture(request, final_board(game))


@require_safe
def shared_review(request: HttpRequest, token: str) -> HttpResponse:
    if not (shared := shared_card(token)):
        raise Http404
    return _picture(request, review_card(shared))


@login_required
@require_safe
def own_review(request: HttpRequest, pk: int) -> HttpResponse:
    if not (own := finished_card(current_seat(request, pk))):
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, f"review-{pk}.png")}
    picture = picture_of(review_card(own), sender_of(request))
    return HttpResponse(picture, content_type="image/png", headers=headers)


def _picture(request: HttpRequest, scene: Scene) -> HttpResponse:
    etag = f'"{name_of(scene)}"'
    response = get_conditional_response(request, etag) or HttpResponse(
        picture_of(scene, sender_of(request)), content_type="image/png"
    )
    response["ETag"] = etag
    # Private, or a proxy would go on serving a replay that is no longer shared.
    response["Cache-Control"] = "private, max-age=3600"
    return response
