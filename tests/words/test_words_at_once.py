from contextlib import suppress
from functools import partial

import pytest

from core.refusals import Refused
from tests.editions import change_words
from tests.racing import race
from words.models import Proposal
from words.queries import editions
from words.services import proposals, revising


@pytest.mark.django_db(transaction=True)
def test_cap_on_waiting_words_is_exact_under_eight_threads(tiny, alice):
    def suggest(first):
        for second in "ABCDEFGHIJ":
            with suppress(Refused):
                proposals.propose(alice, tiny.dictionary, first + second, Proposal.Kind.ADD)

    race(*(partial(suggest, first) for first in "ABCDEFGH"))

    assert Proposal.objects.count() == 50


def test_edition_made_while_another_is_prepared_loses_neither_change(tiny, monkeypatch):
    prepare = revising.prepare_change

    def overtaken(*arguments):
        monkeypatch.undo()
        edition = prepare(*arguments)
        change_words("tiny", add=["EMU"])
        return edition

    monkeypatch.setattr(revising, "prepare_change", overtaken)

    change_words("tiny", add=["YAK"])

    assert editions.current_edition("tiny").added == "EMU YAK"
