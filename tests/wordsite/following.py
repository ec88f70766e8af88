"""The site with one more page, which follows the topic `hall` for whoever is not shut out."""

from django.http import Http404, HttpResponse
from django.template import RequestContext, Template
from django.urls import path
from django.utils.translation import get_language

from players.http.topics import drawing, follow
from players.services.changes import counters_of
from wordsite.urls import urlpatterns as site

PAGE = Template('{% extends "base.html" %}{% block content %}{{ stage|safe }}{% endblock %}')
shut_out, drawn = set(), []


def _stage():
    return (
        '<p id="stage" data-drawn data-background hx-get="/hall/" hx-swap="outerHTML"'
        ' hx-trigger="site:changed from:body">'
        f"act {counters_of(['hall'])['hall']} in {get_language()}</p>"
    )


@drawing
def stage(topic):
    drawn.append(topic)
    return _stage()


def hall(request):
    if request.user.pk in shut_out and not request.htmx:
        raise Http404
    follow(request, "hall", present=True, draw=stage if "drawn" in request.GET else None)
    if request.htmx:
        return HttpResponse(_stage())
    return HttpResponse(PAGE.render(RequestContext(request, {"stage": _stage()})))


urlpatterns = [path("hall/", hall), *site]
