from datetime import date

from django.urls import path, register_converter

from puzzles.views import play, rules, statistics


class _DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, text: str) -> date:
        return date.fromisoformat(text)

    def to_url(self, day: date | str) -> str:
        return str(day)


register_converter(_DateConverter, "date")

app_name = "puzzles"
urlpatterns = [
    path("", play.today, name="today"),
    path("<date:day>/", play.puzzle, name="puzzle"),
    path("rules/", rules.rules, name="rules"),
    path("statistics/", statistics.statistics, name="statistics"),
]
