from django.db import migrations, models

_COUNT = """
    INSERT INTO puzzles_tally (language, date, score, players)
    SELECT language, date, score, COUNT(*) FROM puzzles_attempt
    WHERE counts AND NOT unranked AND player_id IS NOT NULL AND result <> 'playing'
    GROUP BY language, date, score
"""


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0005_languages")]

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=2)),
                ("date", models.DateField()),
                ("score", models.PositiveSmallIntegerField()),
                ("players", models.IntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("language", "date", "score"), name="one_tally_a_score"
                    )
                ],
            },
        ),
        migrations.RunSQL(_COUNT, migrations.RunSQL.noop),
    ]
