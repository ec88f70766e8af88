"""`{% link_preview %}`, in the head of every page."""

from contextlib import suppress

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils.encoding import escape_uri_path

from players.http.requests import link_to
from wordsite.previews.pages import Preview, preview_of, site_preview
from wordsite.previews.scenes import HEIGHT, WIDTH

register = template.Library()


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context) -> str:
    request: HttpRequest | None = context.get("request")
    if not (request and (found := _preview_and_path(request))):
        return ""
    preview, path = found
    shown = {
        "preview": preview,
        "url": link_to(request, path),
        "picture": link_to(request, preview.picture),
        "width": str(WIDTH),
        "height": str(HEIGHT),
        "site_name": settings.SITE_NAME,
    }
    return render_to_string("wordsite/link_preview.html", shown)


def _preview_and_path(request: HttpRequest) -> tuple[Preview, str] | None:
    """A chat app is a guest, so every guest's page has at least the site's preview."""
    if not (address := request.resolver_match):
        return None
    path, signed_in = escape_uri_path(request.path), request.user.is_authenticated
    if address.view_name == settings.LOGIN_URL:
        # Where guests may not play, Wordif's addresses lead here.
        with suppress(Resolver404):
            if (wanted := resolve(request.GET.get("next", ""))).namespace == "puzzles":
                address, path = wanted, request.GET["next"]
    if preview := preview_of(address, signed_in=signed_in):
        return preview, path
    return None if signed_in else (site_preview(), path)
