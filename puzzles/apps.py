from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = "Wordif"

    def ready(self) -> None:
        from puzzles.guests import keep_guest_attempts
        from puzzles.installation import install

        user_logged_in.connect(keep_guest_attempts)
        post_migrate.connect(install, sender=self)
