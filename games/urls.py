from django.urls import path

from games.views import actions, chat, game, invitations, lists, records, rematch, rules

app_name = "games"
urlpatterns = [
    path("", lists.game_list, name="list"),
    path("new/", invitations.new_game, name="new"),
    path("join/<slug:token>/", invitations.join, name="join"),
    path("invitations/<int:pk>/accept/", invitations.accept, name="accept"),
    path("invitations/<int:pk>/decline/", invitations.decline, name="decline"),
    path("invitations/<int:pk>/withdraw/", invitations.withdraw, name="withdraw"),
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
    path("<int:pk>/chat/", chat.changes, name="chat"),
    path("<int:pk>/chat/send/", chat.send, name="chat_send"),
    path("<int:pk>/chat/read/", chat.mark_read, name="chat_read"),
    path("<int:pk>/chat/mute/", chat.mute, name="chat_mute"),
    path("<int:pk>/report/", chat.report, name="report"),
    path("<int:pk>/rematch/", rematch.rematch, name="rematch"),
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
