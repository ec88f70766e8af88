"""What must be done before the site answers its first request. Each step is safe to repeat."""

from django.conf import settings
from django.core.management import call_command

from wordsite import static_files
from wordsite.celery import app


def prepare_database() -> None:
    call_command("migrate", interactive=False, verbosity=0)


def prepare_machine() -> None:
    static_files.collect()
    if not settings.REDIS_URL:
        # Workers that start together would race to make the embedded broker's tables.
        with app.connection_for_write() as broker:
            broker.default_channel.queue_declare(settings.CELERY_TASK_DEFAULT_QUEUE)
