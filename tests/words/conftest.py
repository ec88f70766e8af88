import pytest
from django.contrib.auth.models import Group

from core.staff_groups import EDITORS
from words.lexicon.alphabets import ALPHABETS
from words.lexicon.graph import WordGraph
from words.services.revising import install_list


@pytest.fixture
def tiny(db):
    """The first edition of a dictionary of three words."""
    return install_list("tiny", WordGraph.build(ALPHABETS["en"], ["cat", "cats", "dog"]), "Tiny")


@pytest.fixture
def editor(make_player):
    player = make_player("editor", is_staff=True)
    player.groups.add(Group.objects.get(name=EDITORS))
    return player
