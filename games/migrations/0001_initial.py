import datetime

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ChatMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8, verbose_name="language")),
                ("layout", models.CharField(max_length=225)),
                (
                    "turn_length",
                    models.DurationField(
                        default=datetime.timedelta(days=3), verbose_name="time for a turn"
                    ),
                ),
                (
                    "check_words",
                    models.BooleanField(default=False, verbose_name="words checked early"),
                ),
                ("seed", models.BinaryField(max_length=32)),
                ("draw_version", models.PositiveSmallIntegerField(default=1)),
                ("started_at", models.DateTimeField(verbose_name="began")),
                ("step", models.PositiveIntegerField(default=0, verbose_name="moves made")),
                ("board", models.JSONField(default=dict)),
                ("bag", models.JSONField(default=list)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("to_move", models.PositiveSmallIntegerField(default=0)),
                ("passes", models.PositiveSmallIntegerField(default=0)),
                ("moved_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(null=True, verbose_name="deadline")),
                ("credited_to", models.DateTimeField()),
                ("days_given", models.PositiveSmallIntegerField(default=0)),
                ("reminded_of", models.DateTimeField(null=True)),
                ("sweep_after", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "ending",
                    models.CharField(blank=True, max_length=16, verbose_name="how it ended"),
                ),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                (
                    "share_token",
                    models.CharField(blank=True, max_length=32, null=True, unique=True),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("name", "Name"), ("link", "Link"), ("stranger", "Stranger")],
                        max_length=8,
                    ),
                ),
                ("token", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                ("form_key", models.CharField(blank=True, max_length=32)),
                ("random_board", models.BooleanField(default=False)),
                ("turn_length", models.DurationField(default=datetime.timedelta(days=3))),
                ("check_words", models.BooleanField(default=False)),
                ("sender_starts", models.BooleanField(default=True)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lapses_at", models.DateTimeField(db_index=True)),
                (
                    "answer",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=9,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("play", "Play"),
                            ("swap", "Swap"),
                            ("pass", "Pass"),
                            ("resign", "Resign"),
                            ("timeout", "Timeout"),
                        ],
                        max_length=8,
                    ),
                ),
                ("tiles", models.JSONField(default=list)),
                ("words", models.JSONField(default=list)),
                ("points", models.IntegerField(default=0)),
                ("bingo", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["step"],
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("wins", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                (
                    "made_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("dismissed", "Dismissed"),
                            ("suspended", "Suspended"),
                        ],
                        default="waiting",
                        max_length=9,
                        verbose_name="verdict",
                    ),
                ),
                ("judged_at", models.DateTimeField(null=True, verbose_name="decided")),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("rack", models.JSONField(default=list)),
                ("score", models.IntegerField(default=0)),
                ("adjustment", models.IntegerField(default=0)),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[("won", "Won"), ("lost", "Lost"), ("drawn", "Drawn")],
                        max_length=8,
                    ),
                ),
                ("unread", models.PositiveIntegerField(default=0)),
                ("muted", models.BooleanField(default=False)),
            ],
        ),
    ]
