from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CompetitionsConfig(AppConfig):
    name = "competitions"
    verbose_name = _("Competitions")

    def ready(self) -> None:
        from competitions.services.installation import install
        from competitions.services.running import after_departure, after_games_ended
        from games.services.aftermath import arranged_ended
        from players.services.groups import member_left
        from players.services.suspension import offers_ended

        post_migrate.connect(install, sender=self)
        arranged_ended.connect(after_games_ended)
        member_left.connect(after_departure)
        offers_ended.connect(after_departure)
