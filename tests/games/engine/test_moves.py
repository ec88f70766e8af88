from itertools import product
from random import Random

import pytest

from core.refusals import Illegal
from games.engine.moves import Plays, best_plays
from games.engine.position import Position
from games.rules.board import SIZE, SQUARES, Placement, Square
from games.rules.layouts import Layout, random_layout
from games.rules.plays import check_placement, check_words
from games.rules.scoring import score_play
from games.rules.tiles import BLANK, TILE_SETS, Tile
from tests.games.engine.positions import across, graph, position, text_of, top_score_states
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.shipped import shipped_graph


def points_by_the_rules(at, placements, words):
    check_placement(at.board, placements)
    score = score_play(at.board, placements, at.layout, at.tile_set.values)
    check_words(score, words)
    return score.points


def spellings(letters, rack):
    """Each way to lay `letters` with tiles of `rack`."""
    for blanks in product((False, True), repeat=len(letters)):
        tiles = [Tile(letter, blank) for letter, blank in zip(letters, blanks, strict=True)]
        used = [tile.on_rack for tile in tiles]
        if all(used.count(tile) <= rack.count(tile) for tile in used):
            yield tiles


def every_play_by_the_rules(at, words):
    """Lays every word on every square, both ways, and keeps what the rules accept."""
    found = {}
    for word, (row, column), down in product(words, SQUARES, (0, 1)):
        if (row if down else column) + len(word) > SIZE:
            continue
        squares = [Square(row + down * n, column + (1 - down) * n) for n in range(len(word))]
        laid = list(zip(squares, word, strict=True))
        if any(square in at.board and at.board[square].letter != it for square, it in laid):
            continue
        new = {square: letter for square, letter in laid if square not in at.board}
        try:
            check_placement(at.board, [Placement(square, Tile(it)) for square, it in new.items()])
            for tiles in spellings(list(new.values()), at.rack):
                placements = tuple(map(Placement, new, tiles))
                found[placements] = points_by_the_rules(at, placements, words)
        except Illegal:
            continue
    return found


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("language", "letters"), [("en", "A E S Z"), ("es", "CH LL RR Ñ"), ("de", "A Ü Y Z")]
)
def test_plays_are_exactly_those_that_the_rules_accept(language, letters, seed):
    random, letters = Random(seed), letters.split()
    lengths = [2] * 8 + [3] * 8 + [4, 4, 5, 7, 8]
    words = WordGraph.build(
        ALPHABETS[language], [tuple(random.choices(letters, k=length)) for length in lengths]
    )
    layout = Layout("".join(random.choices(".dtDT", k=SIZE * SIZE)))
    board, compared = {}, 0
    for turn in range(25):
        rack = tuple(random.choices([*letters, BLANK], k=random.choice([1, 3, 7, 7, 7])))
        at = Position(TILE_SETS[language], layout, dict(board), rack)
        plays = best_plays(at, words)
        if turn % 12 == 0:
            assert {it.placements: it.points for it in plays} == every_play_by_the_rules(at, words)
            assert len({play.placements for play in plays}) == len(plays)
            compared += len(plays)
        if plays:
            board.update(random.choice(plays).placements)
    assert compared


def test_plays_in_a_real_game_are_legal_and_scored_as_the_rules_score_them():
    words, random = shipped_graph("en-us"), Random(1)
    for state in top_score_states(words, seed=1):
        at = Position(state.tile_set, random_layout(random), state.board, state.racks[0])
        plays = Plays(at, words)
        for index in random.sample(range(len(plays)), min(20, len(plays))):
            play = plays[index]
            assert play.points == points_by_the_rules(at, play.placements, words)
            played = [tile.on_rack for _, tile in play.placements]
            assert sorted([*played, *play.kept]) == sorted(at.rack)
            assert plays.index(reversed(play.placements)) == index


def test_best_plays_come_first_and_can_be_limited():
    plays = best_plays(position("CAT"), graph("cat at"), limit=3)

    assert [(text_of(play), play.points) for play in plays] == [("CAT", 6)] * 3


def test_a_word_can_fill_a_whole_row():
    at = position("ABCDEFG", across("HIJKLMNO", column=7))

    (play,) = best_plays(at, graph("abcdefghijklmno"))

    assert play.placements == across("ABCDEFG", column=0)


def test_a_rack_of_blanks_outgrows_the_first_buffers_and_loses_nothing():
    words = shipped_graph("en-us")
    short = list(words.words(longest=7))

    assert len(Plays(position("???????"), words)) == 2 * sum(map(len, short))


def test_listed_plays_outlast_another_search_by_their_generator():
    plays = Plays(position("CAT"), graph("cat at"))
    listed = plays.rows.tolist()
    generator = plays.generator

    others = generator.plays(generator.lines(plays.cells), generator.tiles(("A", "?")))

    assert others.tolist() != listed[: len(others)]
    assert plays.rows.tolist() == listed


def test_an_empty_rack_or_dictionary_has_no_plays():
    assert best_plays(position(""), graph("at")) == []
    assert best_plays(position("AT?", across("AT")), graph("")) == []


def test_a_rack_of_eight_is_refused():
    with pytest.raises(ValueError, match="at most 7"):
        best_plays(position("ABCDEFGH"), graph("at"))


def test_a_dictionary_of_another_language_is_refused():
    with pytest.raises(ValueError, match="another tile set"):
        best_plays(position("AL"), graph("al", "es"))
