from django.urls import path

from players.accounts.views import signup_link
from players.views import faces, friends, groups, name, notices, preferences, tokens, vacation

app_name = "players"
urlpatterns = [
    path("settings/", preferences.preferences, name="preferences"),
    path("settings/profile/", faces.edit_face, name="face"),
    path("photos/<slug:version>.webp", faces.photo, name="photo"),
    path("settings/name/", name.change_name, name="name"),
    path("settings/vacation/", vacation.vacation, name="vacation"),
    path("accounts/invited/<slug:token>/", signup_link, name="signup_link"),
    path("settings/notices/", notices.notice_settings, name="notices"),
    path("settings/notices/offer/", notices.offer_push, name="offer_push"),
    path("settings/notices/add-device/", notices.add_device, name="add_device"),
    path("settings/notices/remove-device/", notices.remove_device, name="remove_device"),
    path("settings/tokens/", tokens.token_list, name="tokens"),
    path("settings/tokens/new/", tokens.new_token, name="new_token"),
    path("settings/tokens/<int:pk>/revoke/", tokens.revoke, name="revoke_token"),
    path("unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
    path("friends/", friends.friend_list, name="friends"),
    path("friends/with/<str:name>/", friends.relation, name="relation"),
    path("friends/renew-link/", friends.renew_link, name="renew_link"),
    path("friends/join/<str:token>/", friends.friend_link, name="friend_link"),
    path("groups/new/", groups.new_group, name="new_group"),
    path("groups/join/<str:token>/", groups.group_link, name="group_link"),
]
