from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from puzzles.rules import scoring


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    context = {
        "back": back if is_ours else reverse("puzzles:today"),
        "letters_by_value": scoring.LETTERS_BY_VALUE,
        "medal_points": scoring.MEDAL_POINTS,
        "least_for_medal": scoring.MEDAL_POINTS[scoring.Medal.BRONZE],
        "bonus": scoring.GOLD_BONUS,
        "trophy": scoring.TROPHY_SCORE,
        "top": scoring.TOP_SCORE,
        "rule_change": scoring.MISS_CLEARS_BONUS_FROM,
    }
    return render(request, "puzzles/rules.html", context)
