"""The rules page. Its numbers come from the code that enforces them."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language_info
from django.views.decorators.http import require_safe

from games.display.board import BONUS_TEXTS, render_board, render_tile
from games.notation import read_number
from games.rules.clocks import DEFAULT_CLOCK
from games.rules.layouts import RANDOM_COUNTS, STANDARD
from games.rules.scoring import BINGO
from games.rules.tiles import TILE_SETS
from players.models import Outage


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """?game= leads back to a game, and ?tiles= opens its language's tile set."""
    tile_sets = [
        {
            "name": get_language_info(language)["name_translated"],
            "open": language == request.GET.get("tiles", "en"),
            "total": len(tiles.tiles),
            "letters": [(render_tile(one, tiles), count) for one, count in tiles.counts.items()],
        }
        for language, tiles in TILE_SETS.items()
    ]
    bonuses = [
        {"css": bonus.name.lower(), "label": label, "name": name, "random": RANDOM_COUNTS[bonus]}
        for bonus, (label, name) in BONUS_TEXTS.items()
    ]
    context = {
        "game_id": read_number(request.GET.get("game") or "0"),
        "board": render_board(STANDARD, {}, TILE_SETS["en"]),
        "bonuses": bonuses,
        "tile_sets": tile_sets,
        "bingo": BINGO,
        "hours": DEFAULT_CLOCK.allowance // timedelta(hours=1),
        "minutes": Outage.LONG // timedelta(minutes=1),
    }
    return render(request, "games/rules.html", context)
