from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from players.http.requests import link_to


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    from wordsite.api.reference import reference  # Loads pydantic, which no worker needs.

    context = {"reference": reference(), "root": link_to(request, "/api/v1")}
    return render(request, "wordsite/api_reference.html", context)
