import django.db.models.deletion
import django.db.models.manager
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.models.functions import Cast, Concat


def _name_topics(apps: Apps, schema_editor: object) -> None:
    player = Cast("player_id", models.CharField())
    apps.get_model("players", "Change").objects.update(
        topic=Concat(models.Value("player:"), player)
    )


class Migration(migrations.Migration):
    dependencies = [("players", "0006_clubs")]

    operations = [
        migrations.RemoveIndex("change", "change_counter"),
        migrations.AddField(
            "change", "topic", models.CharField(default="", max_length=64), preserve_default=False
        ),
        migrations.RunPython(_name_topics),
        migrations.RemoveField("change", "player"),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.CharField(max_length=64)),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField()),
            ],
            options={
                "ordering": ["began"],
            },
        ),
        migrations.AlterModelManagers(
            name="outage",
            managers=[
                ("every", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["topic", "count"], name="topic_counter"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(
                condition=models.Q(("count", 1)), fields=["topic"], name="changes_to_fold"
            ),
        ),
        migrations.AddField(
            model_name="presence",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="vacation",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="vacations",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(
                models.F("topic"), models.F("player"), name="one_presence_per_topic"
            ),
        ),
        migrations.AddIndex(
            model_name="vacation",
            index=models.Index(fields=["player", "ended"], name="vacations_by_end"),
        ),
        migrations.AddConstraint(
            model_name="vacation",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("began__lte", models.F("ended")), ("first_day__lte", models.F("last_day"))
                ),
                name="vacation_runs_forwards",
            ),
        ),
    ]
