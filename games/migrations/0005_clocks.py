import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_copy_reported_chats"),
        ("players", "0007_topics_and_vacations"),
        ("words", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("game", "credited_to", "counted_from"),
        migrations.RenameField("game", "days_given", "gifts"),
        migrations.RemoveConstraint(
            model_name="rating",
            name="one_rating_a_language",
        ),
        migrations.AddField(
            model_name="game",
            name="address",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="game",
            name="allows_vacation",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="arranged",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="bank",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AddField(
            model_name="game",
            name="clock_state",
            field=models.CharField(
                choices=[
                    ("running", "Running"),
                    ("waiting", "Waiting"),
                    ("bot", "Bot"),
                    ("over", "Over"),
                ],
                default="running",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="players.friendgroup",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="increment",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AddField(
            model_name="game",
            name="label",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="game",
            name="paused",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AddField(
            model_name="game",
            name="pool",
            field=models.CharField(
                blank=True, choices=[("daily", "Daily"), ("live", "Live")], max_length=8
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="watch_token",
            field=models.CharField(blank=True, max_length=32, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="game",
            name="watchers",
            field=models.CharField(
                choices=[
                    ("nobody", "Nobody"),
                    ("friends", "Our friends and groups"),
                    ("link", "Also anyone with the link"),
                    ("group", "The group’s members"),
                    ("everyone", "Every player"),
                ],
                default="nobody",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="allows_vacation",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="invitation",
            name="bank",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AddField(
            model_name="invitation",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="players.friendgroup",
            ),
        ),
        migrations.AddField(
            model_name="invitation",
            name="increment",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AddField(
            model_name="invitation",
            name="watchers",
            field=models.CharField(
                choices=[
                    ("nobody", "Nobody"),
                    ("friends", "Our friends and groups"),
                    ("link", "Also anyone with the link"),
                    ("group", "The group’s members"),
                    ("everyone", "Every player"),
                ],
                default="nobody",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="move",
            name="took_ms",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="pool",
            field=models.CharField(
                choices=[("daily", "Daily"), ("live", "Live")],
                db_default="daily",
                default="daily",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="pool",
            field=models.CharField(
                choices=[("daily", "Daily"), ("live", "Live")],
                db_default="daily",
                default="daily",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="bank",
            field=models.DurationField(default=datetime.timedelta(0)),
        ),
        migrations.AddField(
            model_name="seat",
            name="came",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="check_words",
            field=models.BooleanField(default=False, verbose_name="words checked early"),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="turn_length",
            field=models.DurationField(
                default=datetime.timedelta(days=3), verbose_name="time for a turn"
            ),
        ),
        migrations.AlterField(
            model_name="move",
            name="kind",
            field=models.CharField(
                choices=[
                    ("play", "Play"),
                    ("swap", "Swap"),
                    ("pass", "Pass"),
                    ("resign", "Resign"),
                    ("timeout", "Timeout"),
                    ("forfeit", "Forfeit"),
                    ("no_show", "No Show"),
                    ("close", "Close"),
                    ("call_off", "Call Off"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="result",
            field=models.CharField(
                blank=True,
                choices=[("won", "Won"), ("lost", "Lost"), ("drawn", "Drawn"), ("void", "Void")],
                max_length=8,
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("player", "language", "pool"), name="one_rating_a_pool"
            ),
        ),
    ]
