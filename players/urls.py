from django.urls import path

from players.views import preferences, signup_link

app_name = "players"
urlpatterns = [
    path("settings/", preferences.preferences, name="preferences"),
    path("accounts/invited/<slug:token>/", signup_link.signup_link, name="signup_link"),
]
