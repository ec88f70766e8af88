from django.urls import path

from competitions.views import competition, division, lists, organising, projector

app_name = "competitions"
urlpatterns = [
    path("", lists.competition_list, name="list"),
    path("new/league/", organising.new, {"league": True}, name="new_league"),
    path("new/tournament/", organising.new, {"league": False}, name="new_tournament"),
    path("<int:pk>/", competition.competition, name="competition"),
    path("<int:pk>/organise/", organising.organise, name="organise"),
    path("<int:pk>/projector/", projector.projector, name="projector"),
    path("<int:pk>/seasons/", lists.seasons, name="seasons"),
    path("<int:pk>/seasons/<int:number>/", lists.season, name="season"),
    path(
        "<int:pk>/seasons/<int:number>/table.csv",
        lists.download,
        {"what": "table"},
        name="season_table",
    ),
    path(
        "<int:pk>/seasons/<int:number>/results.csv",
        lists.download,
        {"what": "results"},
        name="season_results",
    ),
    path("divisions/<int:pk>/", division.division, name="division"),
    path("divisions/<int:pk>/results/", division.results, name="results"),
    path(
        "divisions/<int:pk>/table.csv", division.download, {"what": "table"}, name="division_table"
    ),
    path(
        "divisions/<int:pk>/results.csv",
        division.download,
        {"what": "results"},
        name="division_results",
    ),
    path("pairings/<int:pk>/", division.game, name="game"),
    path("pairings/<int:pk>/correct/", organising.correct, name="correct"),
]
