import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def appoint_owners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each owner becomes an organiser. A suspended one's group first passes on, if it can."""
    memberships = apps.get_model("players", "Membership").objects
    for group in apps.get_model("players", "FriendGroup").objects.filter(owner__is_active=False):
        heirs = memberships.filter(group=group, player__is_active=True)
        if heir := heirs.order_by("since", "pk").first():
            group.owner_id = heir.player_id
            group.save(update_fields=["owner"])
    memberships.filter(player=models.F("group__owner")).update(is_organiser=True)
    # PostgreSQL alters no table while checks of its foreign keys are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_notice_kinds"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="friendgroup",
            options={
                "ordering": ["name", "pk"],
                "verbose_name": "group of players",
                "verbose_name_plural": "groups of players",
            },
        ),
        migrations.AddField(
            model_name="friendgroup",
            name="admits_newcomers",
            field=models.BooleanField(
                default=False,
                help_text="Matters only while sign-up is by invitation.",
                verbose_name="its link lets newcomers sign up",
            ),
        ),
        migrations.AddField(
            model_name="friendgroup",
            name="announcement",
            field=models.TextField(
                blank=True, default="", max_length=1000, verbose_name="announcement"
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="is_organiser",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="friendgroup",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
        migrations.CreateModel(
            name="Newcomer",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("token", models.CharField(max_length=16)),
                ("destination", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.RunPython(appoint_owners, migrations.RunPython.noop),
    ]
