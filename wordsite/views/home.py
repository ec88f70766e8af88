from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "wordsite/welcome.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "wordsite/privacy.html")
