from random import Random

import numpy as np
import pytest

from games.engine.generator import Generator
from games.engine.leaves import Leaves, learned_leaves
from games.rules.layouts import STANDARD
from games.rules.tiles import TILE_SETS
from tests.games.engine.positions import graph


def worth(language, leave):
    generator = Generator(graph("", language), TILE_SETS[language], STANDARD)
    return learned_leaves(language).worth(generator.tiles(tuple(leave)))[0]


def test_what_is_learned_adds_up_to_what_is_played_with():
    random = Random(1)
    leaves = Leaves("es", np.random.default_rng(1).normal(size=Leaves.FEATURES))
    for _ in range(50):
        rack = random.choices([0, 0, 3, 5, 27, 31], k=random.randint(1, 7))
        used = random.getrandbits(len(rack))
        leave = [tile for slot, tile in enumerate(rack) if not used >> slot & 1]

        expected = leaves.weights[leaves.features(leave)].sum()
        assert leaves.worth(np.array(rack, np.uint8))[used] == pytest.approx(expected)


def test_english_weights_agree_with_what_players_know():
    assert worth("en", "?") > worth("en", "S") > worth("en", "") > worth("en", "Q")
    assert worth("en", "ERS") > worth("en", "III")


@pytest.mark.parametrize("language", TILE_SETS)
def test_every_language_values_a_blank_and_a_balanced_rack(language):
    assert worth(language, "?") > 10
    margin = 5 if language == "fi" else 10  # Finnish words are full of doubled vowels.
    assert worth(language, "AENT") > worth(language, "UUUO") + margin
