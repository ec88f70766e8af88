"""What makes the site installable: its manifest, its service worker and the offline page."""

import hashlib
import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from puzzles.display.addresses import own_language, page_address

_PAGE_COLOUR = "#f7f3ea"  # --page in tokens.css
_ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable")]

# A browser would otherwise ask again with every page that it opens.
_kept_an_hour = cache_control(private=True, max_age=3600)


@require_safe
@_kept_an_hour
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    app = {
        "id": home,
        "start_url": home,
        "scope": home,
        "name": settings.SITE_NAME,
        "description": _("A puzzle for every morning, and a board for every friend."),
        "categories": ["games"],
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": [
            {
                "src": static(f"img/{name}.png"),
                "type": "image/png",
                "sizes": f"{size}x{size}",
                "purpose": purpose,
            }
            for name, size, purpose in _ICONS
        ],
        "shortcuts": [
            {"name": "Wordif", "url": page_address(own_language(), "today")},
            {"name": "Wordfeud", "url": reverse("games:list")},
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@_kept_an_hour
def service_worker(request: HttpRequest) -> HttpResponse:
    """The script changes, and so is installed anew, whenever the offline page does."""
    page = _offline_page()
    files = sorted(set(re.findall(rf'"({re.escape(settings.STATIC_URL)}[^"]+)"', page)))
    context = {
        "version": hashlib.sha256(page.encode()).hexdigest()[:12],
        "files": json.dumps(files),
    }
    script = render_to_string("wordsite/sw.js", context)
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    return render_to_string("wordsite/offline.html", {"site_name": settings.SITE_NAME})
