"""What each release stored opens, whole, in this one."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.db.models import Max

from games.models import Game, Move
from players.models import Player
from puzzles.models import Attempt
from tests.commands import run
from tests.games.tables import play_out
from tests.releases.make_backup import PASSWORD
from wordsite.backups import archive

pytestmark = pytest.mark.django_db(transaction=True)
# A release that rebuilds a word list moves its dictionary on to a new edition.
_MAY_CHANGE = {("words.Dictionary", "current_id")}


def tables_of(backup):
    tables = {}
    for batch in archive.batches(backup):
        rows = [dict(zip(batch.columns, row, strict=True)) for row in batch.rows]
        tables.setdefault(batch.model, []).extend(rows)
    return {model: rows for model, rows in tables.items() if rows}


def lost_rows(before, after):
    for model, rows in before.items():
        columns = [column for column in rows[0] if (model, column) not in _MAY_CHANGE]
        kept = [[row[column] for column in columns] for row in after.get(model, [])]
        yield from ((model, row) for row in rows if [row[name] for name in columns] not in kept)


def rename_columns(tables):
    """The first release's columns, as they are now called."""
    for row in tables["players.Change"]:
        row["topic"] = f"player:{row.pop('player_id')}"
    for row in tables["games.Game"]:
        row["counted_from"], row["gifts"] = row.pop("credited_to"), row.pop("days_given")


def check_games_kept_their_terms():
    for game in Game.objects.with_seats():
        bots = [seat.number for seat in game.pair if seat.player.is_bot]
        state = "over" if game.is_over else "bot" if game.to_move in bots else "running"
        assert (game.clock_state, game.pool) == (state, "" if bots else "daily")
        assert (game.allows_vacation, game.watchers) == (False, "nobody")


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_release_s_backup_opens_whole_and_play_goes_on(
    release, tmp_path, client, settings, travel
):
    backup = Path(__file__).with_name(f"{release}.backup")
    before = tables_of(backup)
    if release == "0.1":
        rename_columns(before)
    run("restore", backup)
    if release == "0.1":
        check_games_kept_their_terms()
    run("backup", tmp_path / "after")
    assert not list(lost_rows(before, tables_of(tmp_path / "after")))
    counts = f"{len(before['games.Game'])} games and {len(before['puzzles.Attempt'])} attempts"
    assert run("verify_games") == f"Checked {counts}: all agree with their replay.\n"

    travel(Move.objects.aggregate(at=Max("made_at"))["at"] + timedelta(hours=1))
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    client.post("/accounts/login/", {"login": "heron", "password": PASSWORD})
    heron = Player.objects.named("heron")
    games = Game.objects.played_by(heron)
    pages = [
        *("/", "/wordfeud/", "/wordif/statistics/", "/leaderboard/", "/players/heron/"),
        *(game.get_absolute_url() for game in games),
        *(f"/wordfeud/{game.pk}/replay/" for game in games.finished()),
        *(f"/wordfeud/{game.pk}/review/" for game in games.filter(review__isnull=False)),
        *(f"/wordif/{attempt.date}/" for attempt in Attempt.objects.filter(player=heron)),
    ]
    assert {page: client.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)
    assert play_out(games.running().order_by("-step")[0]).is_over
    assert "all agree" in run("verify_games")
