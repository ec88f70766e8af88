import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
        ("words", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PoolAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.CharField(max_length=5, unique=True, verbose_name="word")),
                (
                    "in_use",
                    models.BooleanField(
                        default=True,
                        help_text="Untick this to retire the word. Generated puzzles that use it are replaced.",
                        verbose_name="in use",
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
            ],
            options={
                "verbose_name": "pool answer",
                "verbose_name_plural": "answer pool",
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="wordif_record",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("last_won", models.DateField(db_index=True, null=True)),
                ("won_bits", models.BinaryField(default=b"")),
                ("played", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveIntegerField(default=0)),
                ("trophies", models.PositiveIntegerField(default=0)),
                ("gold", models.PositiveIntegerField(default=0)),
                ("silver", models.PositiveIntegerField(default=0)),
                ("bronze", models.PositiveIntegerField(default=0)),
                ("duck", models.PositiveIntegerField(default=0)),
                ("checked_on", models.DateField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(blank=True, null=True, unique=True, verbose_name="date")),
                ("answer", models.CharField(max_length=5, verbose_name="answer")),
                ("grid", models.CharField(max_length=16, verbose_name="grid")),
                (
                    "chosen_by_editor",
                    models.BooleanField(default=False, verbose_name="chosen by an editor"),
                ),
                ("checked_against", models.CharField(blank=True, editable=False, max_length=16)),
                ("broken_rule", models.CharField(blank=True, editable=False, max_length=20)),
                (
                    "published_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="published"),
                ),
                (
                    "withdrawn_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="withdrawn"),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="words.edition",
                    ),
                ),
            ],
            options={
                "verbose_name": "puzzle",
                "verbose_name_plural": "puzzles",
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("guest", models.CharField(blank=True, max_length=32)),
                ("played_as_guest", models.BooleanField(default=False)),
                ("counts", models.BooleanField()),
                ("unranked", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("step_count", models.PositiveIntegerField(default=0)),
                ("boxes", models.CharField(default="_____", max_length=5)),
                ("words", models.TextField(blank=True)),
                ("extra_words", models.TextField(blank=True)),
                ("gold_letters", models.CharField(blank=True, max_length=5)),
                ("discovered", models.CharField(blank=True, max_length=5)),
                ("bonus", models.PositiveSmallIntegerField(default=0)),
                ("token", models.CharField(default="locked", max_length=8)),
                ("loss", models.CharField(blank=True, max_length=16)),
                ("playing_on", models.BooleanField(default=False)),
                ("revealed", models.BooleanField(default=False)),
                ("result", models.CharField(default="playing", max_length=8)),
                ("score", models.PositiveSmallIntegerField(default=0)),
                ("golds", models.PositiveSmallIntegerField(default=0)),
                ("silvers", models.PositiveSmallIntegerField(default=0)),
                ("bronzes", models.PositiveSmallIntegerField(default=0)),
                ("ducks", models.PositiveSmallIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AnswerSighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AttemptStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("do", models.CharField(max_length=8)),
                ("text", models.CharField(blank=True, max_length=5)),
                ("at", models.DateTimeField()),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="puzzles.attempt",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("attempt", "number"), name="one_step_a_number")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(
                    ("counts", True),
                    ("player__isnull", False),
                    ("unranked", False),
                    models.Q(("result", "playing"), _negated=True),
                ),
                fields=["date", "score"],
                name="ranked_attempts",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("counts", True), ("result", "playing")),
                fields=["player", "expires_at"],
                name="open_attempts",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("player", "date"), name="one_attempt_a_date"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("player", None)),
                fields=("guest", "date"),
                name="one_guest_attempt_a_date",
            ),
        ),
        migrations.AddConstraint(
            model_name="answersighting",
            constraint=models.UniqueConstraint(
                models.F("puzzle"), models.F("player"), name="one_sighting_each"
            ),
        ),
    ]
