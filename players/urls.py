from django.urls import path

from players.views import preferences

app_name = "players"
urlpatterns = [
    path("settings/", preferences.preferences, name="preferences"),
]
