import pytest
from django.urls import reverse

from puzzles.display.addresses import page_address
from puzzles.models import Attempt
from puzzles.queries.lexicons import current_standard
from puzzles.rules import example
from puzzles.rules.attempt import Do, Step, take_step
from puzzles.rules.fairness import Rule, check_answer
from puzzles.rules.languages import ENGLISH, LANGUAGES
from tests.puzzles.notation import steps
from tests.puzzles.playing import MONDAY, at, day, play, publish

pytestmark = pytest.mark.django_db
each_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=list(LANGUAGES))


def send(client, reply, step):
    screen = reply.context["screen"]
    fields = {"number": screen.number, "grid": screen.grid, "do": step.do, "text": step.text}
    return client.post(screen.action_url, fields, headers={"HX-Request": "true"})


def after(client, line):
    reply = client.get(reverse("puzzles:example"))
    for step in steps(line):
        reply = send(client, reply, step)
    return reply


@each_language
@pytest.mark.parametrize("choose", [min, max])
def test_following_the_advice_wins_a_trophy_in_three_steps(client, language, choose):
    reply, seen = client.get(page_address(language, "example")), []
    for _ in range(4):
        lesson, screen = reply.context["lesson"], reply.context["screen"]
        assert screen.message == lesson.advice
        seen.append(lesson.step)
        gold = [tile.letter for tile in screen.tiles if tile.look == "gold"]
        step = Step(Do.COLLECT, choose(gold)) if gold else Step(Do.WORD, lesson.suggestion)
        reply = send(client, reply, step)
    assert (seen, reply.context["screen"].award) == ([1, 2, 3, 3], "trophy")
    assert not Attempt.objects.exists()


@each_language
def test_the_example_is_made_of_real_words_and_can_be_no_days_answer(client, language):
    lexicon, state = current_standard(language).lexicon, example.start_of(language)
    for step in example.opening_of(language):
        state = take_step(state, step, lexicon.common)
    assert not take_step(state, Step(Do.WORD, language.example["miss"]), lexicon.common).gold
    refusals = [found.rule for found in check_answer(state.answer, lexicon) if found.refuses]
    assert refusals == [Rule.NOT_THE_EXAMPLE]
    assert state.answer not in language.answers

    rules = client.get(page_address(language, "rules")).text
    assert rules.index("wordif-pictures") < rules.index("<h2") < rules.index("Our own readings")
    assert page_address(language, "example") in rules


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("CRWON", 422, "CRWON is not in the dictionary"),
        ("JOY", 422, "no active tile"),
        ("BLACK", 200, "a miss. Another would lose, so try CROWN"),
        ("BLACK CROWN +N", 200, "Last chance"),
        ("BLACK CROWN +N ?O", 200, "You found ENJOY"),
        ("BLACK ?O", 200, "One letter is still hidden"),
        ("BLACK CHAT", 200, "Start again"),
    ],
)
def test_the_real_rules_judge_a_learner_who_strays(client, line, status, said):
    reply = after(client, line)
    assert (reply.status_code, said in reply.text) == (status, True)


@pytest.mark.parametrize(
    ("written", "status"),
    [(["x"], 404), (["word-A"] * 9, 404), (["collect-N"], 422), (["word-<b>"], 422)],
)
def test_an_altered_address_gets_a_plain_answer(client, written, status):
    assert client.get(reverse("puzzles:example"), {"step": written}).status_code == status


def test_it_is_offered_only_to_someone_who_has_never_played(alice, client, client_for, travel):
    travel(at(0))
    publish(MONDAY, day(1))
    address = page_address(ENGLISH, "example")
    assert address in client.get("/wordif/").text
    assert address in client_for(alice).get("/wordif/").text
    play(alice, "FANCY")
    assert address not in client_for(alice).get("/wordif/").text
    travel(at(1))
    assert address not in client_for(alice).get("/wordif/").text
