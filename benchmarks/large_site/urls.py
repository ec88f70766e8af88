"""The site's URLs, after the view that a move's cost is measured against."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path

from games.models import Game
from wordsite import urls
from wordsite.urls import handler400, handler403, handler404, handler500  # noqa: F401


@login_required
def _baseline(request: HttpRequest, pk: int) -> HttpResponse:
    """The smallest logged-in view that reads one row: one column by its key, and no template."""
    return HttpResponse(Game.objects.values_list("step", flat=True).get(pk=pk))


urlpatterns = [path("baseline/<int:pk>/", _baseline), *urls.urlpatterns]
