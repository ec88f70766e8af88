from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = "Wordif"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from players.services.time_zones import moved
        from puzzles.curation.clues import remove_words
        from puzzles.services.attempts import follow_move
        from puzzles.services.installation import install
        from puzzles.views.visitors import keep_guest_attempts
        from words.services.removals import words_removed

        user_logged_in.connect(keep_guest_attempts)
        # The link that verifies a new address, and so signs in, often opens in another browser.
        user_signed_up.connect(keep_guest_attempts)
        moved.connect(follow_move)
        words_removed.connect(remove_words)
        post_migrate.connect(install, sender=self)
