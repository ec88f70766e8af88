from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class WordsConfig(AppConfig):
    name = "words"
    verbose_name = _("Words")

    def ready(self) -> None:
        from words.services.installation import install

        post_migrate.connect(install, sender=self)
