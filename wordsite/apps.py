from importlib import import_module

from django.apps import AppConfig, apps
from django.core.management import call_command
from django.core.signals import request_started
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate

from wordsite.database.lock_waits import limit_for_pages
from wordsite.http.headers import tidy_headers


class WordsiteConfig(AppConfig):
    name = "wordsite"

    def ready(self) -> None:
        # Makes our Celery app the one that tasks are queued through.
        import_module("wordsite.celery")
        request_started.connect(tidy_headers)
        connection_created.connect(limit_for_pages)
        pre_migrate.connect(_create_cache_table, sender=apps.get_app_config("players"))


def _create_cache_table(using: str, **kwargs: object) -> None:
    call_command("createcachetable", database=using, verbosity=0)
