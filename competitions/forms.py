"""The forms of organisers. The services say what is impossible; these only read what was typed."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.display.meetings import Meeting
from competitions.models import Competition
from competitions.rules.tables import Ended
from competitions.services.organising import LEAGUE_CLOCK, Plan
from games.display.clock import describe_clock
from games.rules.clocks import CLOCKS
from words.queries.editions import dictionaries

_DAYS_TO_ENTER = 3


class PlanForm(forms.Form):
    """What a league and a tournament share. With a `competition`, it changes that one."""

    tucked_away: tuple[str, ...]

    name = forms.CharField(label=_("Name"), max_length=60)
    dictionary = forms.ChoiceField(label=_("Dictionary"))
    clock = forms.ChoiceField(label=_("Clock"))
    starts_at = forms.DateTimeField(
        label=_("Start"),
        required=False,
        help_text=_("Leave it empty to start it yourself."),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    random_board = forms.BooleanField(label=_("Random board"), required=False)
    admits_bots = forms.BooleanField(
        label=_("Admit bots"),
        required=False,
        help_text=_("Players’ programs may enter. Their games against people are not rated."),
    )

    def __init__(self, data: Any, language: str, competition: Competition | None = None) -> None:
        self._dictionaries = {dictionary.code: dictionary for dictionary in dictionaries()}
        self._competition = competition
        own = (code for code, one in self._dictionaries.items() if one.language == language)
        super().__init__(data, initial={"dictionary": next(own, None)} | self.usual())
        if competition:
            self._dictionaries[competition.dictionary_id] = competition.dictionary
            self.initial = vars(Plan.of(competition)) | {"dictionary": competition.dictionary_id}
            self._leave_out_what_is_fixed(competition)
        self._offer("dictionary", {code: str(one) for code, one in self._dictionaries.items()})
        self._offer("clock", {code: describe_clock(CLOCKS[code]) for code in self.clocks()})

    def usual(self) -> dict[str, Any]:
        raise NotImplementedError

    def clocks(self) -> list[str]:
        return list(CLOCKS)

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        if isinstance(field := self.fields.get(name), forms.ChoiceField):
            field.choices = list(choices.items())

    def _leave_out_what_is_fixed(self, competition: Competition) -> None:
        season, fixed = competition.latest_season(), ["kind"]
        if season and not season.is_over:
            fixed += ["starts_at"]
        if season and not competition.is_league:
            fixed += ["dictionary", "clock", "random_board", "admits_bots"]
        if season or competition.kind != Competition.Kind.SWISS:
            fixed += ["rounds"]
        for name in fixed:
            self.fields.pop(name, None)

    @property
    def plan(self) -> Plan:
        chosen = dict(self.cleaned_data)
        if "dictionary" in chosen:
            chosen["dictionary"] = self._dictionaries[chosen["dictionary"]]
        if "rounds" in chosen:
            chosen["rounds"] = chosen["rounds"] or 0
        if not self._competition:
            return Plan(kind=chosen.pop("kind", Competition.Kind.LEAGUE), **chosen)
        if "starts_at" not in self.changed_data or self._same_minute(chosen["starts_at"]):
            chosen.pop("starts_at", None)
        return replace(Plan.of(self._competition), **chosen)

    def _same_minute(self, moment: datetime | None) -> bool:
        """The field drops the seconds, which must not turn a start that is due into a past one."""
        before = self.initial["starts_at"]
        return bool(before and moment == before.replace(second=0, microsecond=0))

    def parts(self) -> tuple[list[forms.BoundField], list[forms.BoundField]]:
        """The fields that most people set, and the rest."""
        rest = [field for field in self if field.name in self.tucked_away]
        return [field for field in self if field.name not in self.tucked_away], rest

    def errs_in_the_rest(self) -> bool:
        return any(name in self.errors for name in self.tucked_away)


class LeagueForm(PlanForm):
    tucked_away = ("clock", "random_board", "admits_bots", "season_days", "rest_days")

    season_days = forms.IntegerField(label=_("Days in a season"))
    rest_days = forms.IntegerField(label=_("Days between seasons"))

    def usual(self) -> dict[str, Any]:
        start = timezone.localtime() + timedelta(days=_DAYS_TO_ENTER)
        return {
            "clock": LEAGUE_CLOCK,
            "starts_at": start.replace(hour=12, minute=0, second=0, microsecond=0),
            "season_days": Plan.season_days,
            "rest_days": Plan.rest_days,
        }

    def clocks(self) -> list[str]:
        return [code for code, clock in CLOCKS.items() if not clock.is_live]


class TournamentForm(PlanForm):
    tucked_away = ("random_board", "admits_bots", "break_minutes")
    field_order = ["name", "kind", "rounds", "clock", "dictionary"]

    kind = forms.ChoiceField(
        label=_("Pairing"),
        choices=[
            (Competition.Kind.SWISS, _("Swiss: you meet someone on equal points")),
            (Competition.Kind.ROUND_ROBIN, _("Round robin: all play all, for up to 12")),
        ],
        widget=forms.RadioSelect,
    )
    rounds = forms.IntegerField(label=_("Rounds"), required=False)
    break_minutes = forms.IntegerField(label=_("Minutes between rounds"))

    def usual(self) -> dict[str, Any]:
        return {"kind": Competition.Kind.SWISS, "rounds": 3, "clock": "10+10", "break_minutes": 2}


class CorrectionForm(forms.Form):
    first = forms.IntegerField()
    second = forms.IntegerField()
    ending = forms.ChoiceField(label=_("How it counts"))
    reason = forms.CharField(
        label=_("Reason"), max_length=200, help_text=_("Everyone who sees the table can read it.")
    )

    def __init__(self, data: Any, meeting: Meeting) -> None:
        first, second = meeting.sides
        ending = Ended.BOTH_FORFEIT if meeting.ended is Ended.BOTH_FORFEIT else Ended.BOARD.value
        if meeting.ended and meeting.ended.has_loser:
            how = Ended.RESIGNED if meeting.ended is Ended.RESIGNED else Ended.FORFEIT
            ending = f"{how}:{int(second.margin < 0)}"
        initial = {"first": first.score, "second": second.score, "ending": ending}
        super().__init__(data, initial=initial)
        endings: list[tuple[str, StrOrPromise]] = [(Ended.BOARD.value, _("By these scores"))]
        for number, (name, side) in enumerate((("first", first), ("second", second))):
            values = {"name": side.name}
            self.fields[name].label = _("Score of %(name)s") % values
            endings += [
                (f"{Ended.RESIGNED}:{number}", _("%(name)s resigned") % values),
                (f"{Ended.FORFEIT}:{number}", _("%(name)s forfeited") % values),
            ]
        field = self.fields["ending"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [*endings, (Ended.BOTH_FORFEIT.value, _("Both forfeited"))]

    @property
    def result(self) -> tuple[tuple[int, int], Ended, int | None]:
        """The scores, how it ended, and the side that gave up."""
        chosen = self.cleaned_data
        ended, _colon, loser = chosen["ending"].partition(":")
        return (chosen["first"], chosen["second"]), Ended(ended), int(loser) if loser else None
