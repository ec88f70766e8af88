"""The URLs of a request for the API. The site's own are here too, for the links in its replies."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from core.api.errors import ROOT
from wordsite import urls as site
from wordsite.api.schema import document
from wordsite.api.v1 import api, not_found

_PREFIX = ROOT.lstrip("/")


@csrf_exempt
@require_safe
def _schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document())


@csrf_exempt
def _nowhere(request: HttpRequest) -> HttpResponse:
    return not_found(request)


urlpatterns = [
    path(f"{_PREFIX}openapi.json", _schema),
    path(_PREFIX, _nowhere),
    path(_PREFIX, api.urls),
    re_path(f"^{_PREFIX}", _nowhere),
    *site.urlpatterns,
]

handler400, handler403, handler500 = site.handler400, site.handler403, site.handler500
