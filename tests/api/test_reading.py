"""Profiles, competitions, Wordif and words."""

from games.models import Rating
from players.services import groups
from tests.api.clients import Program, error_of
from tests.competitions.playing import beat, begun, pairing_of
from tests.games.tables import won_by
from tests.puzzles.notation import ANSWER, SMALL_WIN
from tests.puzzles.playing import at, befriend, day, play, publish


def test_a_profile_has_both_names_the_bot_mark_and_the_ratings(make_player, alice, bob):
    make_player("robo", display_name="Mr Roboto", declared_bot=True)
    program = Program(alice, "read")
    robo = program.read("/players/ROBO")
    assert (robo["name"], robo["display_name"], robo["bot"]) == ("robo", "Mr Roboto", True)
    won_by(bob, alice)
    befriend(alice, bob)
    profile, points = program.read("/players/bob"), Rating.objects.get(player=bob).points
    assert [one["points"] for one in profile["ratings"]] == [points]
    assert profile["between_us"] == {"wins": 0, "losses": 1, "draws": 0}
    assert "@" not in str(profile)
    assert [one["after"] for one in program.read("/players/bob/ratings")["items"]] == [points]
    first = program.read("/leaderboards/wordfeud", limit=1)
    second = program.read("/leaderboards/wordfeud", limit=1, cursor=first["next"])
    rows = first["items"] + second["items"]
    assert [(row["rank"], row["player"]["name"]) for row in rows] == [(1, "bob"), (2, "alice")]
    assert second["next"] is None


def test_anothers_group_has_no_leaderboard(alice, bob):
    group = groups.create_group(bob, "Family")
    for game in ("wordfeud", "wordif"):
        assert Program(alice).get(f"/leaderboards/{game}", group=group.pk).status_code == 404
        assert len(Program(bob).read(f"/leaderboards/{game}", group=group.pk)["items"]) == 1


def test_a_competition_leads_to_its_table_results_and_games(db):
    league, players = begun(4)
    beat(*players[:2])
    program = Program(players[2])
    [listed] = [one for one in program.read("/competitions")["items"] if one["group_id"]]
    assert (listed["id"], listed["kind"]) == (league.pk, "league")
    [season] = program.read(f"/competitions/{league.pk}/seasons")["items"]
    [division] = program.read(f"/competitions/{league.pk}/seasons/{season['number']}/divisions")[
        "items"
    ]
    top = program.read(f"/divisions/{division['id']}/table")["items"][0]
    assert (top["player"]["name"], top["rank"], top["points"]) == (players[0].name, 1, 2)
    results = program.read(f"/divisions/{division['id']}/results")["items"]
    [ended] = [one for one in results if one["ended"]]
    assert (len(results), ended["game"]) == (6, pairing_of(*players[:2]).game_id)
    assert program.read(f"/games/{ended['game']}")["rack"] is None
    assert not program.do(f"/competitions/{league.pk}/withdraw")["my_part"]["entered"]
    assert program.do(f"/competitions/{league.pk}/enter")["my_part"]["entered"]


def test_wordif_tells_the_answer_and_others_words_only_once_it_is_known(alice, bob, travel):
    travel(at(0))
    publish(day(0))
    befriend(alice, bob)
    play(bob, SMALL_WIN)
    play(alice, "LAZY")
    program = Program(alice, "read")
    [mine] = program.read("/wordif/results")["items"]
    assert (mine["words"], mine["answer"]) == (["LAZY"], None)
    rows = program.read("/leaderboards/wordif")["items"]
    assert [(row["player"]["name"], row["words"]) for row in rows] == [("bob", []), ("alice", [])]
    assert error_of(program.get("/leaderboards/wordif", date=day(1))) == (422, "day_not_begun")
    assert program.read("/leaderboards/wordif", period="all", cursor=2)["items"] == []

    winner = Program(bob, "read")
    [won] = winner.read("/wordif/results")["items"]
    assert (won["outcome"], won["answer"]) == ("won", ANSWER)
    assert winner.read("/leaderboards/wordif")["items"][0]["words"] == won["words"]
    assert program.read("/players/bob")["wordif"][0]["totals"]["points"] == won["score"] > 0


def test_the_checker_judges_by_one_dictionary_or_all(alice):
    program = Program(alice, "read")
    codes = [one["code"] for one in program.read("/dictionaries")["dictionaries"]]
    verdicts = program.read("/words/check", word="colour")["verdicts"]
    valid = {one["dictionary"]: one["valid"] for one in verdicts}
    assert list(valid) == codes
    assert (valid["en-intl"], valid["fi"]) == (True, False)
    [only] = program.read("/words/check", word="straße", dictionary="de")["verdicts"]
    assert (only["spelled"], only["valid"]) == ("STRASSE", True)
    assert error_of(program.get("/words/check", word="a b")) == (422, "invalid")
    assert error_of(program.get("/words/check", word="cat", dictionary="xx")) == (422, "invalid")


def test_the_finder_finds_words_and_plays(alice):
    program = Program(alice, "read")
    found = program.read("/finder/words", dictionary="en-us", letters="qu?z", pattern="Q*Z")
    assert found["items"][0] == {"word": "QUIZ", "tiles": ["Q", "U", "i", "Z"], "points": 22}
    rows = ["." * 15] * 7 + [".......CAT....."] + ["." * 15] * 7
    plays = program.read("/finder/plays", dictionary="en-us", letters="S", board="/".join(rows))
    assert {"CATS", "SCAT"} <= {one["word"] for one in plays["plays"]}
    refused = program.get("/finder/plays", dictionary="en-us", letters="S", board=rows[7])
    assert error_of(refused) == (422, "invalid")
    assert "15 rows" in refused.json()["values"]["fields"]["board"]
