from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate, post_save, pre_save


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        from players.services import tokens
        from players.services.staff import install_moderators

        import_module("players.accounts.device_sessions")
        import_module("players.accounts.open_pages")
        post_migrate.connect(install_moderators, sender=self)
        pre_save.connect(tokens.player_saving, sender=self.get_model("Player"))
        post_save.connect(tokens.player_saved, sender=self.get_model("Player"))
        post_delete.connect(tokens.token_deleted, sender=self.get_model("Token"))
