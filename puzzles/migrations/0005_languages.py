"""Gives puzzles, attempts, records and pool answers a language. All that is stored is English."""

from django.conf import settings
from django.db import migrations, models

_NAMES = [
    ("en", "English"),
    ("nl", "Dutch"),
    ("sv", "Swedish"),
    ("nb", "Norwegian"),
    ("da", "Danish"),
    ("de", "German"),
    ("fr", "French"),
    ("es", "Spanish"),
    ("pt", "Portuguese"),
    ("fi", "Finnish"),
]
_SUMS = ["played", "wins", "points", "trophies", "gold", "silver", "bronze", "duck", "guest_plays"]
_KEPT = ", ".join(["player_id", "last_won", "won_bits", *_SUMS, "checked_on"])


def _language() -> "models.CharField[str, str]":
    return models.CharField(choices=_NAMES, default="en", max_length=2, verbose_name="language")


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0004_lost_dates_and_covered_sightings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("puzzle", "language", _language()),
        migrations.AlterField(
            "puzzle", "date", models.DateField(blank=True, null=True, verbose_name="date")
        ),
        migrations.AddConstraint(
            "puzzle", models.UniqueConstraint(fields=("date", "language"), name="one_puzzle_a_date")
        ),
        migrations.AddField("poolanswer", "language", _language()),
        migrations.AlterField(
            "poolanswer", "word", models.CharField(max_length=5, verbose_name="word")
        ),
        migrations.AddConstraint(
            "poolanswer", models.UniqueConstraint(fields=("language", "word"), name="in_pool_once")
        ),
        migrations.RemoveIndex("attempt", "ranked_attempts"),
        migrations.RemoveConstraint("attempt", "one_guest_attempt_a_date"),
        migrations.RemoveConstraint("attempt", "one_attempt_a_date"),
        migrations.AddField("attempt", "language", models.CharField(default="en", max_length=2)),
        migrations.AddConstraint(
            "attempt",
            models.UniqueConstraint(
                fields=("player", "language", "date", "spare"), name="one_attempt_a_date"
            ),
        ),
        migrations.AddConstraint(
            "attempt",
            models.UniqueConstraint(
                condition=models.Q(player=None),
                fields=("guest", "language", "date"),
                name="one_guest_attempt_a_date",
            ),
        ),
        migrations.AddIndex(
            "attempt",
            models.Index(
                condition=models.Q(counts=True, unranked=False, player__isnull=False)
                & ~models.Q(result="playing"),
                fields=["language", "date", "score"],
                name="ranked_attempts",
            ),
        ),
        # The player was a record's primary key, which Django cannot change in place.
        migrations.CreateModel(
            "NewRecord",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL,
                        models.CASCADE,
                        related_name="wordif_records",
                        db_index=False,
                    ),
                ),
                ("language", models.CharField(max_length=2)),
                ("last_won", models.DateField(db_index=True, null=True)),
                ("won_bits", models.BinaryField(default=b"")),
                *((name, models.PositiveIntegerField(default=0)) for name in _SUMS),
                ("checked_on", models.DateField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "language"), name="one_record_a_language"
                    )
                ]
            },
        ),
        migrations.RunSQL(
            f"INSERT INTO puzzles_newrecord (language, {_KEPT})"
            f" SELECT 'en', {_KEPT} FROM puzzles_record",
            f"INSERT INTO puzzles_record ({_KEPT})"
            f" SELECT {_KEPT} FROM puzzles_newrecord WHERE language = 'en'",
        ),
        migrations.DeleteModel("Record"),
        migrations.RenameModel("NewRecord", "Record"),
    ]
