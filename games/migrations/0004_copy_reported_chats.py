from django.apps.registry import Apps
from django.db import migrations


def copy_chats(apps: Apps, schema_editor: object) -> None:
    for report in apps.get_model("games", "Report").objects.iterator():
        report.chat = [
            {
                "sender": message.sender_id,
                "name": message.sender.username,
                "text": message.text,
                "sent_at": message.sent_at.isoformat(),
            }
            for message in report.game.chat.select_related("sender").order_by("pk")
        ]
        report.save(update_fields=["chat"])


class Migration(migrations.Migration):
    dependencies = [("games", "0003_report_chat")]

    operations = [migrations.RunPython(copy_chats, migrations.RunPython.noop)]
