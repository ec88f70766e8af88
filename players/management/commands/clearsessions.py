from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand
from django.utils import timezone

from core.batches import delete_in_batches


class Command(BaseCommand):
    """Takes the place of Django's, which holds the write lock until all are gone."""

    help = "Deletes the sessions that have expired."

    def handle(self, **options: Any) -> None:
        delete_in_batches(Session.objects.filter(expire_date__lt=timezone.now()))
