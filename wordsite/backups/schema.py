"""The tables as the database has them now, which may be older than this release's models."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from wordsite.backups.archive import Migration


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def applied_migrations() -> set[Migration]:
    return set(MigrationLoader(connection).applied_migrations)


def is_behind() -> bool:
    """Whether the database is in use, and has migrations waiting."""
    applied = applied_migrations()
    return bool(applied and known_migrations() - applied)


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {
        model._meta.label: model
        for model in models
        if model._meta.managed and not model._meta.proxy
    }
