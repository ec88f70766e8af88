from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = "Wordif"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from puzzles.guests import keep_guest_attempts
        from puzzles.installation import install

        user_logged_in.connect(keep_guest_attempts)
        # The link that verifies a new address, and so signs in, often opens in another browser.
        user_signed_up.connect(keep_guest_attempts)
        post_migrate.connect(install, sender=self)
