from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from puzzles.display.addresses import page_address
from puzzles.display.pictures import pictures_of
from puzzles.rules import scoring
from puzzles.rules.languages import ENGLISH, Language
from words.queries.editions import current_edition


@require_safe
def rules(request: HttpRequest, language: Language = ENGLISH) -> HttpResponse:
    back = request.GET.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    by_value: dict[int, list[str]] = {}
    for letter, value in language.values.items():
        by_value.setdefault(value, []).append(letter)
    context = {
        "back": back if is_ours else page_address(language, "today"),
        "language": language,
        "pictures": pictures_of(language),
        "dictionary": current_edition(language.dictionary).dictionary,
        "letters_by_value": dict(sorted(by_value.items())),
        "medal_points": scoring.MEDAL_POINTS,
        "least_for_medal": scoring.MEDAL_POINTS[scoring.Medal.BRONZE],
        "bonus": scoring.GOLD_BONUS,
        "trophy": scoring.TROPHY_SCORE,
        "top": scoring.TOP_SCORE,
        "rule_change": scoring.MISS_CLEARS_BONUS_FROM,
    }
    return render(request, "puzzles/rules.html", context)
