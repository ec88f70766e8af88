"""allauth's routes, with this site's views in the place of some."""

from allauth import urls as stock
from django.urls import path

from players.accounts import views

urlpatterns = [
    path("email/", views.Addresses.as_view(), name="account_email"),
    path("confirm-email/", views.check_your_mail, name="account_email_verification_sent"),
    path("password/reset/", views.AskForReset.as_view(), name="account_reset_password"),
    path(
        "reauthenticate/code/",
        views.AskForCode.as_view(),
        name="account_request_reauthentication_code",
    ),
    *stock.urlpatterns,
]
