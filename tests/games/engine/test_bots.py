from dataclasses import replace
from random import Random

import pytest

from games.engine.bots import MOST_SWAPS, choose_action
from games.engine.endgame import Playout
from games.engine.levels import Budget, Level
from games.engine.moves import best_plays
from games.engine.options import Options
from games.engine.position import Position
from games.engine.vocabulary import known_words
from games.rules.bag import Bag
from games.rules.layouts import Layout
from games.rules.turns import Pass, Play, Swap, take_turn
from tests.games.engine.positions import (
    PLAIN,
    across,
    graph,
    new_game,
    position,
    text_of,
    top_score_states,
    with_unseen,
)
from words.lexicon.commonness import commonness
from words.shipped import shipped_graph

QUICK = Budget(plays=4, racks=6, endgame_plays=10, work=60_000, guesses=10)


def choose(level, at, words, **more):
    return choose_action(level, at, words, Random(1), **{"budget": QUICK, **more})


def turns_of_a_game(level, words):
    state = new_game(seed=level, language=words.alphabet.language)
    while not state.outcome:
        action = choose(level, Position.to_move(state), words)
        turn = take_turn(state, state.to_move, action, words)
        state = turn.state
        yield turn


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_a_legal_game_to_its_end(level):
    *_, last = turns_of_a_game(level, shipped_graph("en-us"))

    assert len(last.state.board) > 80


@pytest.mark.parametrize("level", [Level.BEGINNER, Level.CASUAL])
def test_while_they_can_swap_the_first_two_levels_form_only_well_known_words(level):
    turns = turns_of_a_game(level, shipped_graph("en-us"))
    scores = [turn.score for turn in turns if turn.score and len(turn.state.bag) >= 7]

    assert max(commonness("en", word.text) for score in scores for word in score.words) <= 50


@pytest.mark.parametrize(
    ("code", "common", "rare"),
    [
        ("nl", "misschien natuurlijk huis", "aad calx kef wui xi"),
        ("sv", "fortfarande hund", "hux fux ymp yr"),
        ("fi", "kuitenkin koira", "oka tiu ien"),
    ],
)
def test_a_beginner_knows_what_people_write_however_long_it_is(code, common, rare):
    words = shipped_graph(code)
    tried = [words.alphabet.spell(text) for text in f"{common} {rare}".split()]

    known = known_words(words, 10)

    assert all(word in words for word in tried)
    assert ["".join(word).lower() for word in tried if word in known] == common.split()


def test_a_position_holds_nothing_that_tells_the_other_rack_from_the_bag():
    state = new_game(seed=1)
    other_rack, bag = state.bag.draw(7)
    dealt_otherwise = replace(
        state, racks=(state.racks[0], other_rack), bag=Bag(bytes(32), bag.tiles + state.racks[1])
    )

    assert vars(Position.to_move(dealt_otherwise)) == vars(Position.to_move(state))
    assert Position.to_move(state).bag_size == len(state.bag)


@pytest.mark.parametrize("level", Level)
def test_no_level_forms_a_word_to_avoid_even_crosswise(level):
    # NO under AT would make AN and TO.
    at, words = position("NO", across("AT")), graph("at no an to")
    formed = set()
    for avoid in ({"TO", "AN"}, {"NO", "TO"}):
        action = choose(level, at, words, avoid=avoid, swaps=MOST_SWAPS)
        formed.add(text_of(action) if isinstance(action, Play) else "pass")

    assert formed == {"pass", "N"}


def test_the_third_level_keeps_its_blank_rather_than_take_two_more_points():
    at, words = position("CAT?EIN"), graph("cat acetic")
    at = replace(at, layout=PLAIN)
    assert text_of(best_plays(at, words, 1)[0]) in ("ACETIc", "AcETIC")

    assert text_of(choose(Level.STRONG, at, words, swaps=MOST_SWAPS)) == "CAT"


@pytest.mark.parametrize("level", [Level.STRONG, Level.EXPERT])
def test_a_bad_rack_is_swapped_but_not_for_ever(level):
    at, words = position("IIIUUVS"), graph("is")

    swap = choose(level, at, words)

    assert isinstance(swap, Swap)
    assert "V" in swap.tiles
    assert "S" not in swap.tiles
    assert text_of(choose(level, at, words, swaps=MOST_SWAPS)) == "IS"


@pytest.mark.parametrize("level", Level)
def test_with_no_play_a_bot_swaps_and_in_the_end_passes(level):
    at, words = position("BCDFGVW"), graph("at")

    assert isinstance(choose(level, at, words), Swap)
    assert choose(level, at, words, swaps=MOST_SWAPS) == Pass()
    assert choose(level, with_unseen(at, "E" * 13), words) == Pass()


def test_the_expert_gives_up_points_to_deny_a_reply():
    # BAX scores more than BAT, but a rack of Zs can add to it.
    double_word = Layout("." * 114 + "D" + "." * 110)
    at = with_unseen(replace(position("XT", across("BA")), layout=double_word), "Z" * 40)
    words = graph("ba bat bax baxz")

    assert text_of(choose(Level.STRONG, at, words, swaps=MOST_SWAPS)) == "X"
    assert text_of(choose(Level.EXPERT, at, words, swaps=MOST_SWAPS)) == "T"


def best_gain(state, words):
    """What the player to move gains with perfect play, by trying every turn through the rules."""
    plays = best_plays(Position.to_move(state), words)
    return max(gain(state, it, words) for it in [Pass(), *(Play(it.placements) for it in plays)])


def gain(state, action, words):
    seat, after = state.to_move, take_turn(state, state.to_move, action, None).state
    gains = [now - before for before, now in zip(state.scores, after.scores, strict=True)]
    return gains[seat] - gains[1 - seat] - (0 if after.outcome else best_gain(after, words))


@pytest.mark.parametrize("seed", range(4))
def test_the_expert_plays_a_small_endgame_perfectly(seed):
    random = Random(seed)
    words = graph("at ta ax ex za qat tax axe tea eat zax")
    board = dict(across("TEA"))
    racks = tuple(random.sample("ATXEZQ", 2)), tuple(random.sample("ATXEZQ", 2))
    at = with_unseen(position(racks[0], across("TEA")), racks[1])
    state = replace(
        new_game(seed), tile_set=at.tile_set, board=board, racks=racks, bag=Bag(bytes(32), ())
    )

    action = choose(Level.EXPERT, at, words, budget=replace(QUICK, endgame_plays=99, work=10**7))

    assert gain(state, action, words) == best_gain(state, words)


def test_the_expert_repeats_its_turn_given_the_same_randomness():
    words = shipped_graph("en-us")
    for state in list(top_score_states(words, seed=2))[::6]:
        at = Position.to_move(state)
        assert choose(Level.EXPERT, at, words) == choose(Level.EXPERT, at, words)


def test_the_expert_keeps_a_place_open_for_its_own_next_turn():
    # BAT keeps the better tiles, but after BAD the Z that stays can make BADZ, on a triple word.
    triple_word = Layout("." * 115 + "T" + "." * 109)
    at = with_unseen(replace(position("DTZ", across("BA")), layout=triple_word), "V" * 40)
    words, budget = graph("ba bat bad badz"), replace(QUICK, racks=400, work=10**7)
    avoid = {"BADZ"}  # It would be made at once.

    def chosen(plies):
        turn = choose(
            Level.EXPERT,
            at,
            words,
            avoid=avoid,
            swaps=MOST_SWAPS,
            budget=replace(budget, plies=plies),
        )
        return text_of(turn)

    assert (chosen(plies=1), chosen(plies=2)) == ("T", "D")


def test_in_a_lost_endgame_the_expert_plays_for_a_hasty_reply():
    words, budget = graph("at ta ax ex za qat tax axe tea eat zax"), replace(QUICK, work=10**7)
    traps = 0
    for seed in range(40):
        random = Random(seed)
        mine, theirs = random.sample("ATXEZQ", 3), random.sample("ATXEZQ", 3)
        at = with_unseen(position(mine, across("TEA")), theirs)
        options = Options(at, words)
        playout = Playout(options, options.unseen)
        among = [*options.best_plays(), options.passing()]
        sound = [playout.gain(it, (99,) * 8) for it in among]
        hasty = [playout.gain(it, (0, 99) * 4) for it in among]
        lead = -int(max(sound)) - 1
        if max(hasty) + lead > 0 and len(among) <= 8:
            action = choose(Level.EXPERT, replace(at, lead=lead), words, budget=budget)
            chosen = [it.action for it in among].index(action)
            assert hasty[chosen] + lead > 0
            traps += sound[chosen] < max(sound)
    assert traps
