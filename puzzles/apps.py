from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = "Wordif"

    def ready(self) -> None:
        from puzzles.guests import keep_guest_attempts

        user_logged_in.connect(keep_guest_attempts)
