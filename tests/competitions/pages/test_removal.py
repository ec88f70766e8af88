"""An organiser's withdrawal of a player holds until an organiser lifts it."""

import pytest

from competitions.services import entries, organising
from core.refusals import Refused
from tests.competitions.pages.test_league_pages import url
from tests.competitions.playing import entered

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("kind", "terms", "action"),
    [("league", {}, "enter"), ("swiss", {"clock": "5+10", "rounds": 3}, "check_in")],
)
def test_a_removed_player_stays_out_until_let_back(client_for, kind, terms, action):
    competition, (boss, goer) = entered(2, kind, **terms)
    page, desk = competition.get_absolute_url(), url("organise", competition.pk)
    his, hers = client_for(boss), client_for(goer)
    his.post(desk, {"action": "remove", "name": goer.name})

    shown = hers.get(page).text
    assert "An organiser has withdrawn you" in shown
    assert f'value="{action}"' not in shown
    entries.withdraw(goer, competition)
    hers.post(page, {"action": action})
    with pytest.raises(Refused, match="Only an organiser"):
        organising.let_back(goer, competition, goer)
    assert competition.entries.active().get().player == boss

    assert f'name="name" value="{goer.name}"' in his.get(desk).text
    his.post(desk, {"action": "let_back", "name": goer.name})
    assert competition.entries.active().count() == 1
    hers.post(page, {"action": action})
    assert competition.entries.active().count() == 2
