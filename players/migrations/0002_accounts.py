import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=30)),
                ("given_up_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="confirm_by",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="suspended_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="pushdevice",
            name="session_key",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn"),
                    ("deadline", "I have 12 hours left to move"),
                    ("day_given", "I am given a day more to move"),
                    ("game_end", "A game has ended"),
                    ("invitation", "I am invited to a game"),
                    ("friend_request", "I get a friend request"),
                    ("streak", "My Wordif streak is about to lapse"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="noticechoice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "It is my turn"),
                    ("deadline", "I have 12 hours left to move"),
                    ("day_given", "I am given a day more to move"),
                    ("game_end", "A game has ended"),
                    ("invitation", "I am invited to a game"),
                    ("friend_request", "I get a friend request"),
                    ("streak", "My Wordif streak is about to lapse"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="formername",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="former_names",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
