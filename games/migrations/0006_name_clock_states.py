from django.apps.registry import Apps
from django.db import migrations


def name_states(apps: Apps, schema_editor: object) -> None:
    """No deadline moves. Vacation and watchers stay off, as nobody agreed to them."""
    games = apps.get_model("games", "Game").objects
    games.filter(ended_at__isnull=False).update(clock_state="over")
    games.filter(ended_at=None, deadline=None).update(clock_state="bot")
    of_bots = apps.get_model("games", "Seat").objects.filter(player__bot_level__isnull=False)
    games.exclude(pk__in=of_bots.values("game")).update(pool="daily")
    # These become new games, and a stranger who waits must still match one who comes.
    apps.get_model("games", "Invitation").objects.filter(answer="").update(allows_vacation=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_clocks")]

    operations = [migrations.RunPython(name_states, migrations.RunPython.noop)]
