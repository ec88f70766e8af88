from django.contrib import admin
from django.urls import include, path

from wordsite.live import status
from wordsite.views import (
    api_reference,
    bot_account,
    errors,
    group,
    health,
    home,
    leaderboard,
    personal_data,
    pictures,
    profile,
    web_app,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("privacy/", home.privacy, name="privacy"),
    path("settings/account/", personal_data.account, name="account"),
    path("settings/bot/", bot_account.bot_account, name="bot_account"),
    path("settings/data/", personal_data.overview, name="personal_data"),
    path("settings/data/download/", personal_data.download, name="download_data"),
    path("settings/data/delete/", personal_data.delete, name="delete_account"),
    path("api/", api_reference.reference, name="api_reference"),
    path("healthz", health.health, name="health"),
    path("live/", status.status, name="live"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("sw.js", web_app.service_worker, name="service_worker"),
    path("offline/", web_app.offline, name="offline"),
    path("previews/<slug:name>.png", pictures.card, name="preview_picture"),
    path("previews/replays/<slug:token>.png", pictures.replay, name="replay_picture"),
    path("previews/cards/<slug:token>.png", pictures.shared_review, name="shared_card_picture"),
    path("wordfeud/<int:pk>/review/card.png", pictures.own_review, name="card_picture"),
    path("accounts/", include("players.accounts.urls")),
    path("admin/", admin.site.urls),
    path("wordfeud/", include("games.urls")),
    path("competitions/", include("competitions.urls")),
    path("training/", include("training.urls")),
    path("finder/", include("games.finder.urls")),
    path("words/", include("words.urls")),
    path("wordif/", include("puzzles.urls")),
    path("leaderboard/", leaderboard.wordif, name="leaderboard"),
    path("leaderboard/wordfeud/", leaderboard.wordfeud, name="wordfeud_leaderboard"),
    path("leaderboard/bots/", leaderboard.bots, name="bot_ladder"),
    path("groups/<int:pk>/", group.group, name="group"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("players/<str:name>/report/", profile.report, name="report_profile"),
    path("", include("players.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
