from django.contrib import admin
from django.urls import include, path

from wordsite.live import status
from wordsite.views import errors, health, home, leaderboard, personal_data, profile, web_app

urlpatterns = [
    path("", home.home, name="home"),
    path("privacy/", home.privacy, name="privacy"),
    path("settings/account/", personal_data.account, name="account"),
    path("settings/data/", personal_data.overview, name="personal_data"),
    path("settings/data/download/", personal_data.download, name="download_data"),
    path("settings/data/delete/", personal_data.delete, name="delete_account"),
    path("healthz", health.health, name="health"),
    path("live/", status.status, name="live"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("sw.js", web_app.service_worker, name="service_worker"),
    path("offline/", web_app.offline, name="offline"),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("wordfeud/", include("games.urls")),
    path("finder/", include("games.finder.urls")),
    path("words/", include("words.urls")),
    path("wordif/", include("puzzles.urls")),
    path("leaderboard/", leaderboard.wordif, name="leaderboard"),
    path("leaderboard/wordfeud/", leaderboard.wordfeud, name="wordfeud_leaderboard"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("", include("players.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
