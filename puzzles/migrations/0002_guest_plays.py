from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Count, OuterRef, Subquery


def _count_guest_plays(apps: Apps, schema_editor: object) -> None:
    ranked = (
        apps.get_model("puzzles", "Attempt")
        .objects.filter(played_as_guest=True, counts=True, unranked=False)
        .exclude(result="playing")
    )
    own = ranked.filter(player=OuterRef("player")).values("player").annotate(plays=Count("*"))
    records = apps.get_model("puzzles", "Record").objects.filter(player__in=ranked.values("player"))
    records.update(guest_plays=Subquery(own.values("plays")))


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="record", name="guest_plays", field=models.PositiveIntegerField(default=0)
        ),
        migrations.RunPython(_count_guest_plays, migrations.RunPython.noop),
    ]
