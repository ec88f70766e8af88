"""Each language has its own puzzle, streak and tables, under the same rules."""

import pytest
from django.utils import timezone

from core.refusals import Refused
from players.models import Notice
from players.notices.wording import wording_of
from puzzles.models import Attempt, Record
from puzzles.queries import history
from puzzles.queries.streaks import streak_of
from puzzles.queries.visitors import Visitor
from puzzles.rules.attempt import Do, Step
from puzzles.rules.languages import ENGLISH
from puzzles.services import attempts
from puzzles.services.reminders import remind_of_streaks
from tests.puzzles.abroad import DUTCH, PUZZLES, SWEDISH, WINS, publish_in
from tests.puzzles.notation import GRID, LOSS, WIN
from tests.puzzles.playing import MONDAY, at, befriend, day, play, publish


@pytest.fixture(autouse=True)
def _calendars(travel):
    travel(at(0))
    days = [*map(day, range(3))]
    publish(*days)
    for language in PUZZLES:
        publish_in(language, *days)


def win(player, language):
    return play(player, WINS[language], language=language)


def send(client, path, text):
    screen = client.get(path).context["screen"]
    fields = {"number": screen.number, "grid": screen.grid, "do": "word", "text": text}
    return client.post(screen.action_url, fields, headers={"HX-Request": "true"})


def test_one_player_has_an_attempt_and_a_streak_in_each_language(alice, travel):
    play(alice, WIN)
    win(alice, DUTCH)
    assert win(alice, SWEDISH).score == 150 + 270 + 80 + 230 + 200 + 250
    travel(at(1))
    play(alice, LOSS)
    win(alice, DUTCH)
    streaks = [streak_of(one, alice, timezone.now()).current for one in (ENGLISH, DUTCH, SWEDISH)]
    assert streaks == [0, 2, 1]
    assert dict(Record.objects.values_list("language", "wins")) == {"en": 1, "nl": 2, "sv": 1}
    assert not any(map(history.differences, Attempt.objects.all()))


@pytest.mark.parametrize(
    ("path", "typed", "played"),
    [
        ("/wordif/sv/", "båt", "BÅT"),
        ("/wordif/sv/", "ba\N{COMBINING RING ABOVE}t", "BÅT"),
        ("/wordif/sv/", "å", "Å"),
        ("/wordif/sv/", "a", None),
        ("/wordif/sv/", "land", "LAND"),
        ("/wordif/sv/", "blank", "BLANK"),
        ("/wordif/sv/", "ghast", None),
        ("/wordif/nl/", "z\N{LATIN SMALL LIGATURE IJ}n", "ZIJN"),
        ("/wordif/nl/", "zó", "ZO"),
        ("/wordif/nl/", "i", None),
        ("/wordif/nl/", "those", None),
    ],
)
def test_words_are_spelled_and_judged_by_the_puzzles_language(
    alice, client_for, path, typed, played
):
    reply = send(client_for(alice), path, typed)
    assert reply.status_code == (200 if played else 422)
    assert list(Attempt.objects.values_list("words", flat=True)) == ([played] if played else [])
    assert played or f"dictionary={path.split('/')[2]}&amp;" in reply.text


@pytest.mark.parametrize(
    ("browser", "own", "others"),
    [
        ("nl-BE", "/wordif/nl/", ["/wordif/", "/wordif/sv/"]),
        ("sv", "/wordif/sv/", ["/wordif/", "/wordif/nl/"]),
        ("de", "/wordif/", ["/wordif/nl/", "/wordif/sv/"]),
    ],
)
def test_the_front_page_leads_to_the_readers_language(
    alice, client, client_for, browser, own, others
):
    for visitor in (client, client_for(alice)):
        page = visitor.get("/", headers={"Accept-Language": browser}).text.partition("<main")[2]
        assert f'class="button primary" href="{own}"' in page
        assert all(f'<a href="{other}"' in page for other in others)
        english = visitor.get("/wordif/", headers={"Accept-Language": browser})
        assert english.context["screen"].grid == GRID


def test_results_statistics_and_tables_keep_to_their_language(alice, bob, client_for):
    befriend(alice, bob)
    play(bob, WIN)
    score = win(alice, DUTCH).score
    client = client_for(alice)

    ending = client.get("/wordif/nl/").context["ending"]
    assert (ending.standing.rank, ending.standing.players) == (1, 1)
    assert ending.share_text.startswith("Wordif Nederlands, 2 Nov 2026")
    assert ending.share_text.endswith("/wordif/nl/")
    assert "ending" not in client.get("/wordif/").context

    dutch, english = (client.get(f"/wordif/{code}statistics/") for code in ("nl/", ""))
    assert (dutch.context["statistics"].best, english.context["statistics"].best) == (score, 0)
    assert 'href="/wordif/nl/" data-result="won"' in dutch.text
    assert 'data-result="won"' not in english.text

    for period in ("day", "week", "all"):
        for code, ranked in {"nl": [alice], "en": [bob], "sv": []}.items():
            table = client.get("/leaderboard/", {"language": code, "period": period})
            assert [row.player for row in table.context["rows"] if row.rank] == ranked
            assert "FANCY" not in table.text
    assert client.get("/leaderboard/?language=xx").status_code == 404
    careers = client_for(bob).get("/players/alice/").context["wordifs"]
    assert [career.language for career in careers] == [DUTCH]


def test_each_streak_gets_its_own_reminder(alice, travel):
    play(alice, WIN)
    win(alice, DUTCH)
    win(alice, SWEDISH)
    travel(at(1, 21))
    win(alice, SWEDISH)
    for _ in range(2):
        remind_of_streaks(timezone.now())
    told = {said.path: said.title for said in map(wording_of, Notice.objects.all())}
    assert sorted(told) == ["/wordif/", "/wordif/nl/"]
    assert "Nederlands" in told["/wordif/nl/"]


def test_a_guests_attempt_is_a_spare_only_beside_one_at_the_same_puzzle(alice, client):
    play(alice, "FANCY")
    for path, word in [("/wordif/", "COZY"), ("/wordif/nl/", "DIJK")]:
        assert send(client, path, word).status_code == 200
    client.force_login(alice)
    kept = Attempt.objects.filter(player=alice).values_list("language", "words", "spare")
    assert sorted(kept) == [("en", "COZY", 1), ("en", "FANCY", 0), ("nl", "DIJK", 0)]


def test_a_voice_of_another_language_can_tell_the_vowels_apart(client):
    for browser, label in [("en", "Å (A with a ring), 80 points"), ("sv", "Å, 80 poäng")]:
        screen = client.get("/wordif/sv/", headers={"Accept-Language": browser}).context["screen"]
        assert screen.tiles[0].label == label


@pytest.mark.parametrize(
    ("on", "word", "number", "code", "values"),
    [
        (MONDAY, "ZYG", 0, "unknown_word", {"value": "ZYG"}),
        (MONDAY, "QAT", 0, "no_tile", {"value": "Q"}),
        (MONDAY, "FANCY", 1, "stale", {}),
        (day(1), "FANCY", 0, "not_yet_open", {}),
        (day(-1), "FANCY", 0, "no_puzzle", {}),
    ],
)
def test_a_refusal_has_a_code_and_its_values(alice, on, word, number, code, values):
    with pytest.raises(Refused) as refusal:
        attempts.play(ENGLISH, Visitor(alice), on, Step(Do.WORD, word), number=number, grid=GRID)
    assert (refusal.value.code, refusal.value.values) == (code, values)


def test_the_service_itself_keeps_guests_out_when_the_host_says_so(settings):
    settings.GUEST_PLAY = False
    with pytest.raises(Refused) as refusal:
        attempts.play(ENGLISH, Visitor(None, "x"), MONDAY, Step(Do.WORD, "AN"), number=0, grid=GRID)
    assert refusal.value.code == "account_needed"
