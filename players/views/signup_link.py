from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from players.signup_links import follow_link


@require_safe
def signup_link(request: HttpRequest, token: str) -> HttpResponse:
    follow_link(request, token)
    return redirect("account_signup")
