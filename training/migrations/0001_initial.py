import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0007_notes"),
        ("words", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Exercise",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("layout", models.CharField(max_length=225)),
                ("board", models.JSONField()),
                ("rack", models.JSONField()),
                ("answers", models.JSONField()),
                ("points", models.IntegerField()),
                ("words", models.TextField()),
                ("is_used", models.BooleanField(default=False)),
                ("date", models.DateField(null=True)),
                ("is_withdrawn", models.BooleanField(default=False)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField(default=150)),
                ("tried", models.PositiveIntegerField(default=0)),
                ("solved", models.PositiveIntegerField(default=0)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="words.edition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("layout", models.CharField(max_length=225)),
                ("board", models.JSONField()),
                ("rack", models.JSONField()),
                ("answers", models.JSONField()),
                ("points", models.IntegerField()),
                ("step", models.PositiveIntegerField()),
                ("scored", models.IntegerField()),
                ("loss", models.IntegerField()),
                ("is_weighed", models.BooleanField(default=False)),
                ("due_on", models.DateField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("outcome", models.CharField(default="open", max_length=8)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="words.edition",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Solver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=8)),
                ("mu", models.FloatField(default=1500)),
                ("sigma", models.FloatField(default=250)),
                ("tried", models.PositiveIntegerField(default=0)),
                ("solved", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="solvers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Try",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("outcome", models.CharField(default="open", max_length=8)),
                ("tried_at", models.DateTimeField(null=True)),
                ("rating_before", models.IntegerField(null=True)),
                ("rating_after", models.IntegerField(null=True)),
                (
                    "exercise",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tries",
                        to="training.exercise",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="training_tries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="exercise",
            index=models.Index(
                condition=models.Q(("is_used", False)), fields=["language"], name="exercise_stock"
            ),
        ),
        migrations.AddConstraint(
            model_name="exercise",
            constraint=models.UniqueConstraint(
                fields=("language", "date"), name="one_exercise_a_day"
            ),
        ),
        migrations.AddIndex(
            model_name="mistake",
            index=models.Index(fields=["player", "due_on"], name="mistake_due"),
        ),
        migrations.AddIndex(
            model_name="mistake",
            index=models.Index(
                condition=models.Q(("is_weighed", False)), fields=["id"], name="mistake_to_weigh"
            ),
        ),
        migrations.AddConstraint(
            model_name="mistake",
            constraint=models.UniqueConstraint(fields=("game", "step"), name="one_mistake_a_turn"),
        ),
        migrations.AddConstraint(
            model_name="solver",
            constraint=models.UniqueConstraint(
                fields=("player", "language"), name="one_solver_a_language"
            ),
        ),
        migrations.AddConstraint(
            model_name="try",
            constraint=models.UniqueConstraint(fields=("player", "exercise"), name="one_try_each"),
        ),
    ]
