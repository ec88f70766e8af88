from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.core.validators import validate_email

from wordsite.health.doctor.examination import examine
from wordsite.health.findings import Level


class Command(BaseCommand):
    help = "Check this site's set-up, and say what to mend. Exits with 1 if there is a fault."
    requires_system_checks = []  # `serve` runs them, and they would import every view.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="also send a test message there")

    def handle(self, *, mail_to: str | None, **options: Any) -> None:
        if mail_to is not None:
            try:
                validate_email(mail_to)
            except ValidationError:
                raise CommandError(f"{mail_to!r} is not an e-mail address.") from None
        findings = examine(mail_to)
        styles = [self.style.SUCCESS, self.style.WARNING, self.style.ERROR]
        for finding in sorted(findings, key=lambda finding: finding.level):
            level = styles[finding.level](f"{finding.level.name.lower():8}")
            self.stdout.write(f"{level} {finding.topic:9} {finding.text}")
            if finding.mend:
                self.stdout.write(f"{'':18} {finding.mend}")
        counts = Counter(finding.level for finding in findings)
        summary = f"Faults: {counts[Level.FAULT]}. Warnings: {counts[Level.WARNING]}."
        if counts[Level.FAULT]:
            self.stdout.flush()
            raise CommandError(summary)
        self.stdout.write(summary)
