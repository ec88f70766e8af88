from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_guest_plays")]

    operations = [
        migrations.RemoveConstraint(model_name="attempt", name="one_attempt_a_date"),
        migrations.AddField(
            model_name="attempt", name="spare", field=models.PositiveSmallIntegerField(default=0)
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("player", "date", "spare"), name="one_attempt_a_date"
            ),
        ),
    ]
