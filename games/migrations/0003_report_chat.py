from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_initial")]

    operations = [
        migrations.AddField(model_name="report", name="chat", field=models.JSONField(default=list)),
    ]
