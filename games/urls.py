from django.urls import path

from games.views import actions, game, records, rules

app_name = "games"
urlpatterns = [
    path("rules/", rules.rules, name="rules"),
    path("next/", game.next_game, name="next"),
    path("<int:pk>/", game.game_page, name="game"),
    path("<int:pk>/changes/", game.changes, name="changes"),
    path("<int:pk>/draft/", actions.draft, name="draft"),
    path("<int:pk>/play/", actions.play, name="play"),
    path("<int:pk>/swap/", actions.swap, name="swap"),
    path("<int:pk>/pass/", actions.pass_turn, name="pass"),
    path("<int:pk>/resign/", actions.resign, name="resign"),
    path("<int:pk>/give-a-day/", actions.give_a_day, name="give_a_day"),
    path("<int:pk>/replay/", records.replay, name="replay"),
    path("<int:pk>/share/", records.share, name="share"),
    path("<int:pk>/game.gcg", records.download, name="download"),
    path("<int:pk>/bag/", records.bag, name="bag"),
    path("shared/<slug:token>/", records.shared_replay, name="shared_replay"),
    path("shared/<slug:token>/game.gcg", records.shared_download, name="shared_download"),
    path("shared/<slug:token>/bag/", records.shared_bag, name="shared_bag"),
    path("fair-bag/", records.fair_bag, name="fair_bag"),
    path("fair-bag/check_bag.py", records.checker, name="checker"),
]
