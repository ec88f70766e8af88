from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from wordsite.management.sample_data import add_demo


class Command(BaseCommand):
    help = "Add a few players, games, competitions and past puzzles, and print their logins."

    def handle(self, **options: Any) -> None:
        if settings.PRODUCTION:
            raise CommandError("The demo is not for production, and WORDSITE_URL is https.")
        call_command("migrate", interactive=False, verbosity=0)
        logins = add_demo()
        self.stdout.write("Sign in with one of these names and passwords:")
        for player, password in logins:
            staff = "  (staff: see /admin/)" if player.is_staff else ""
            self.stdout.write(f"  {player.name:<10}{password}{staff}")
