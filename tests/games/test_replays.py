"""Replays, shared links, the GCG download and the bag's checker."""

import re
import subprocess
import sys
import unicodedata
from collections import Counter

import pytest
from django.urls import reverse
from django.utils import timezone

from games import check_bag
from games.display.gcg import write_gcg
from games.models import Move
from games.queries.history import first_state
from games.rules.bag import seed_hash
from games.rules.tiles import TILE_SETS
from games.rules.turns import Pass, Resign, Swap
from games.services.turns import act
from players.models import Player
from tests.games.tables import across, down, move, new_game, play_out, stored
from tests.games.test_game_page import words_of


def whole_game(first, second, dictionary="en-us"):
    """A game played to its end, with a swap and a pass on the way."""
    game = play_out(new_game(first, second, dictionary, seed=3), turns=2)
    game = move(game, Swap(tuple(game.pair[0].rack[:3])))
    return play_out(move(game, Pass()))


@pytest.fixture
def ended(alice, bob):
    """A short game: a play each, and then alice resigns."""
    return act(play_out(new_game(alice, bob, seed=3), turns=2).pk, alice, Resign())


def url(name, key):
    return reverse(f"games:{name}", args=[key])


def racks_shown(page):
    racks = re.findall(r'<span class="tiles">(.*?)</span>', page.text)
    return [re.findall(r'aria-label="(\w+),', rack) for rack in racks]


def test_a_replay_shows_each_turn_with_both_racks(client_for, ended, bob):
    first, second, last = (
        client_for(bob).get(url("replay", ended.pk), {"turn": turn}) for turn in (0, 1, 999)
    )
    assert racks_shown(first) == [list(rack) for rack in first_state(ended).racks]
    assert "just played" not in first.text
    assert "alice played REVUIST for 62 points." in words_of(second)
    assert racks_shown(second)[0] == ended.pair[0].rack
    assert "3 / 3 alice resigned." in words_of(last)


@pytest.mark.parametrize("name", ["replay", "download", "share"])
def test_a_running_game_has_no_replay(client_for, game, alice, name):
    client = client_for(alice)
    reply = (client.post if name == "share" else client.get)(url(name, game.pk))
    assert (reply.status_code, stored(game).share_token) == (422, None)
    assert "once it has ended" in reply.text


@pytest.mark.parametrize("name", ["game", "replay", "download", "bag"])
def test_an_unshared_game_is_private(client, client_for, ended, outsider, name):
    assert client_for(outsider).get(url(name, ended.pk)).status_code == 404
    assert client.get(url(name, ended.pk)).url.startswith("/accounts/login/")


def test_either_player_can_make_the_link_and_end_it(client, client_for, ended, alice, bob):
    def statuses(token):
        names = ("shared_replay", "shared_download", "shared_bag")
        return {client.get(url(name, token)).status_code for name in names}

    client_for(bob).post(url("share", ended.pk))
    token = stored(ended).share_token
    assert (
        url("shared_replay", token)
        in client_for(alice).post(url("share", ended.pk), follow=True).text
    )
    assert statuses(token) == {200}
    assert "Stop sharing" not in client.get(url("shared_replay", token)).text
    client_for(alice).post(url("share", ended.pk), {"stop": ""})
    client_for(alice).post(url("share", ended.pk))
    assert statuses(token) == {404}


def test_the_end_reveals_the_seed_and_every_draw(client_for, ended, alice):
    page = client_for(alice).get(url("bag", ended.pk))
    assert bytes(ended.seed).hex() in page.text
    assert "alice 14–20" in words_of(page)
    assert sum(map(len, racks_shown(page))) == ended.draws


def test_gcg_writes_plays_swaps_passes_and_the_settlement(alice, bob):
    game = new_game(alice, bob, seed=3)
    for action in (across(7, 7, "SUIT"), down(7, 8, ".M"), Swap(("V",)), Pass(), Pass(), Pass()):
        game = move(game, action)
    lines = write_gcg(game).splitlines()
    assert lines[:3] == ["#character-encoding UTF-8", "#player1 alice alice", "#player2 bob bob"]
    events = [line for line in lines if line.startswith(">")]
    assert events[:2] == [">alice: EIRSTUV 8H SUIT +5 5", ">bob: FGGIMNW I8 .M +5 5"]
    assert re.fullmatch(r">alice: \S{7} -V \+0 5", events[2])
    assert re.fullmatch(r">bob: \S{7} - \+0 5", events[3])
    for seat in game.pair:
        rack = "".join(sorted(seat.rack))
        assert f">{seat.player.name}: {rack} ({rack}) {seat.adjustment} {seat.score}" in events[-2:]


def test_gcg_tells_two_deleted_players_apart(ended):
    Player.objects.update(deleted_at=timezone.now())
    text = write_gcg(stored(ended))
    assert "#player2 Former_player_2 Former player\n" in text
    assert check_bag.check(text)[0] == ended.draws


@pytest.mark.parametrize(("dictionary", "tiles"), [("es", "[CH] [LL] [RR] Ñ"), ("da", "Å Ø Æ")])
def test_whole_games_with_other_letters_replay_and_check(client_for, alice, bob, dictionary, tiles):
    game = whole_game(alice, bob, dictionary)
    text = client_for(alice).get(url("download", game.pk)).text
    replay = client_for(alice).get(url("replay", game.pk), {"turn": game.step}).text
    for tile in tiles.split():
        assert tile in text
        assert f">{tile.strip('[]')}<sub>" in replay
    assert check_bag.check(text) == (game.draws, seed_hash(bytes(game.seed)))


def test_the_checker_has_the_sites_tile_sets():
    theirs = {name: Counter(check_bag.Bag(b"", name).tiles) for name in check_bag.TILE_SETS}
    assert theirs == {name: Counter(tiles.tiles) for name, tiles in TILE_SETS.items()}


def test_altering_any_one_draw_fails_the_check(alice, bob):
    game = whole_game(alice, bob)
    text = write_gcg(game)
    assert game.moves.filter(kind=Move.Kind.SWAP).exists()
    handfuls = re.finditer(r"#note (?:drew|dealt\d) (\S+)", text)
    places = [at for handful in handfuls for at in range(*handful.span(1))]
    assert len(places) == game.draws == 107
    for at in places:
        with pytest.raises(check_bag.Mismatch):
            check_bag.check(text[:at] + ("A" if text[at] != "A" else "B") + text[at + 1 :])


@pytest.mark.parametrize(
    ("pattern", "replacement", "complaint"),
    [
        (r"(#note seed )0", r"\g<1>1", "not the one in the file"),
        (r"(#note seed \w+)", r"\g<1>00", "not exactly 32 bytes"),
        (r">alice: E", ">alice: Q", "Turn 1, the rack"),
        (r"REVUIST", "REVUISZ", "Z is used"),
        (r">bob:.*\n.*\n", "", "Player 2's last rack"),
    ],
)
def test_other_changes_fail_the_check(ended, pattern, replacement, complaint):
    with pytest.raises(check_bag.Mismatch, match=complaint):
        check_bag.check(re.sub(pattern, replacement, write_gcg(ended)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_the_checker_reads_a_game_however_it_was_saved(alice, bob, tmp_path, encoding):
    game = act(play_out(new_game(alice, bob, "sv", seed=3), turns=6).pk, bob, Resign())
    text = write_gcg(game).replace("\n", " \r\n")
    assert not text.isascii()
    text = text if encoding == "latin-1" else unicodedata.normalize("NFD", text)
    (tmp_path / "game").write_bytes(text.encode(encoding))
    assert check_bag.check(check_bag.read_text(tmp_path / "game"))[0] == game.draws


def test_the_served_script_runs_on_the_standard_library_alone(client_for, ended, alice, tmp_path):
    client = client_for(alice)
    (tmp_path / "check_bag.py").write_bytes(client.get(reverse("games:checker")).content)
    text = client.get(url("download", ended.pk)).text
    (tmp_path / "good").write_text(text)
    (tmp_path / "altered").write_text(text.replace("#note drew O", "#note drew Q"))

    def run(*arguments):
        command = [sys.executable, "-I", "-S", "check_bag.py", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    good = run("good", seed_hash(bytes(ended.seed)))
    assert (good[0], good[1][:3]) == (0, "OK.")
    assert run("altered") == (
        1,
        "FAILED. Turn 1, the draw: the file has Q D A L T X T, but the seed gives O D A L T X T.\n",
    )
    assert run("good", "0" * 64)[0] == 1
    assert run("check_bag.py")[0] == run("missing")[0] == 2
