from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("sw.js"), content_type="text/javascript; charset=utf-8")
