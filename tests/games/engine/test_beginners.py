"""What the first two levels know, and that they play before they pass."""

from random import Random

import pytest

from games.engine.bots import choose_action
from games.engine.levels import Level
from games.engine.options import Options
from games.engine.position import Position
from games.engine.vocabulary import known_words
from games.rules.turns import Pass, take_turn
from tests.games.engine.positions import across, graph, new_game, position, text_of, with_unseen
from words.shipped import shipped_graph, shipped_lists

BEGINNERS = [Level.BEGINNER, Level.CASUAL]


@pytest.mark.parametrize(
    ("code", "everyday"),
    [
        ("en-us", "beds hi ox eggs boxes begged cried"),
        ("nl", "ik jij dagen"),
        ("sv", "jag nej bilen"),
        ("nb", "jeg hva bilen"),
        ("da", "jeg mig bilen"),
        ("de", "ich wir tage"),
        ("fr", "je oui amis"),
        ("es", "yo muy ojos"),
        ("pt", "eu sim ovos"),
        ("fi", "ei yö talon"),
    ],
)
def test_level_one_knows_short_words_and_inflections(code, everyday):
    known = known_words(shipped_graph(code), 10)

    assert [word for word in everyday.split() if known.alphabet.spell(word) not in known] == []


def test_level_one_knows_inflections_that_follow_no_ending():
    known = known_words(shipped_graph("nl"), 10)

    assert all(tuple(word) in known for word in ("GEZONGEN", "GEKOOKT", "ZWOM"))


def test_a_club_player_has_studied_the_shortest_words_only():
    known = known_words(graph("qi qat cat"), 10, studied=2)

    assert ["".join(word) for word in known] == ["CAT", "QI"]


def test_level_one_knows_no_players_lore():
    known = known_words(shipped_graph("en-intl"), 10)

    assert not [word for word in ("QI", "ZA", "XU", "ANES", "QAT") if tuple(word) in known]


@pytest.mark.parametrize("level", BEGINNERS)
def test_rather_than_pass_it_plays_the_plainest_word_that_it_may(level):
    # XI scores more than OI, and is rarer.
    at = with_unseen(position("XO", across("IF")), "E")
    words = graph("if xi oi")

    def choose(*avoid):
        return choose_action(level, at, words, Random(1), avoid=avoid)

    assert (text_of(choose()), text_of(choose("OI"))) == ("O", "X")
    assert choose("OI", "XI") == Pass()


@pytest.mark.parametrize("code", shipped_lists())
def test_level_one_never_passes_with_a_legal_play(code):
    words, random = shipped_graph(code), Random(1)
    for seed in range(3):
        state = new_game(seed, words.alphabet.language)
        while not state.outcome:
            at = Position.to_move(state)
            action = choose_action(Level.BEGINNER, at, words, random)
            assert action != Pass() or not Options(at, words).plays
            state = take_turn(state, state.to_move, action, words).state
