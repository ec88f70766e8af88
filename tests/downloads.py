import json

from wordsite.personal_data.export import export


def download(player):
    """The player's data download, read as they would read it."""
    return json.loads("".join(export(player)))
