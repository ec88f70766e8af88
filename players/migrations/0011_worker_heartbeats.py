from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0010_photos"),
    ]

    operations = [
        migrations.AlterField(
            model_name="heartbeat",
            name="part",
            field=models.CharField(
                choices=[
                    ("web", "Web"),
                    ("sweep", "Sweep"),
                    ("notices", "Notices"),
                    ("slow", "Slow"),
                ],
                max_length=16,
                primary_key=True,
                serialize=False,
            ),
        ),
    ]
