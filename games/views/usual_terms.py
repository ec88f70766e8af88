"""What the forms for a new game start from."""

from django.http import HttpRequest

from games.models import Game
from players.http.requests import player_of
from words.queries.editions import dictionaries
from words.views.own_dictionary import own_dictionary


def usual_terms(request: HttpRequest) -> dict[str, str]:
    """The dictionary and board of the player's last game, or else a dictionary that they read."""
    games = Game.objects.played_by(player_of(request)).select_related("edition")
    if last := games.order_by("pk").last():
        board = "random" if last.has_random_board else "standard"
        return {"dictionary": last.edition.dictionary_id, "board": board}
    return {"dictionary": own_dictionary(request, dictionaries()).code, "board": "standard"}
