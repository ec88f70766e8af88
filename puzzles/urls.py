from collections.abc import Callable
from datetime import date

from django.http import HttpResponse
from django.urls import path, register_converter

from puzzles.rules.languages import ENGLISH, LANGUAGES, Language
from puzzles.views import example, play, rules, statistics


class _DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, text: str) -> date:
        return date.fromisoformat(text)

    def to_url(self, day: date | str) -> str:
        return str(day)


class _LanguageConverter:
    regex = "|".join(code for code in LANGUAGES if code != ENGLISH.code)

    def to_python(self, code: str) -> Language:
        return LANGUAGES[code]

    def to_url(self, language: Language) -> str:
        return language.code


register_converter(_DateConverter, "date")
register_converter(_LanguageConverter, "wordif_language")

_PAGES: dict[str, tuple[str, Callable[..., HttpResponse]]] = {
    "today": ("", play.today),
    "puzzle": ("<date:day>/", play.puzzle),
    "example": ("example/", example.example),
    "rules": ("rules/", rules.rules),
    "statistics": ("statistics/", statistics.statistics),
}

app_name = "puzzles"
urlpatterns = [
    path(prefix + route, view, name=name)
    for prefix in ("", "<wordif_language:language>/")
    for name, (route, view) in _PAGES.items()
]
