from django.urls import path

from players.views import friends, groups, notices, preferences, signup_link

app_name = "players"
urlpatterns = [
    path("settings/", preferences.preferences, name="preferences"),
    path("accounts/invited/<slug:token>/", signup_link.signup_link, name="signup_link"),
    path("settings/notices/", notices.notice_settings, name="notices"),
    path("settings/notices/add-device/", notices.add_device, name="add_device"),
    path("settings/notices/remove-device/", notices.remove_device, name="remove_device"),
    path("unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
    path("friends/", friends.friend_list, name="friends"),
    path("friends/with/<str:name>/", friends.relation, name="relation"),
    path("friends/renew-link/", friends.renew_link, name="renew_link"),
    path("friends/join/<str:token>/", friends.friend_link, name="friend_link"),
    path("groups/new/", groups.new_group, name="new_group"),
    path("groups/<int:pk>/", groups.group, name="group"),
    path("groups/join/<str:token>/", groups.group_link, name="group_link"),
]
