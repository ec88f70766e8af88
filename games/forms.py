"""The forms for a new game."""

import secrets
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.display.clock import name_clock
from games.engine.levels import Level
from games.models import Invitation, Terms, Watchers
from games.rules.clocks import CLOCKS, DEFAULT_CLOCK, TimeControl
from players.models import Player, names
from players.queries.groups import groups_of
from words.queries.editions import dictionaries

_BY_HOURS = {
    str(clock.allowance // timedelta(hours=1)): clock for clock in CLOCKS.values() if not clock.bank
}


def _clock_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for code, clock in CLOCKS.items():
        if clock.is_live:
            kind = gettext("Live: minutes each + seconds for each turn")
        elif clock.bank:
            kind = gettext("For each turn + a bank for the game")
        else:
            kind = gettext("For each turn")
        groups.setdefault(kind, []).append((code, name_clock(clock)))
    return list(groups.items())


class ClockField(forms.TypedChoiceField):
    """Cleans to a `TimeControl`, or None if none was sent. games/clock_control.html draws it."""

    def __init__(self, **kwargs: Any) -> None:
        unknown = _("There is no clock “%(value)s”. Choose one from the list.")
        usual: dict[str, Any] = {
            "label": _("Clock"),
            "initial": DEFAULT_CLOCK.code,
            "error_messages": {"invalid_choice": unknown},
        }
        super().__init__(
            choices=_clock_choices, coerce=CLOCKS.__getitem__, empty_value=None, **usual | kwargs
        )


class TermsForm(forms.Form):
    """The terms of a game that `player` offers."""

    dictionary = forms.ChoiceField(label=_("Dictionary"))
    board = forms.ChoiceField(
        label=_("Board"),
        choices=[("standard", _("Standard")), ("random", _("Random"))],
        widget=forms.RadioSelect,
        initial="standard",
    )
    clock = ClockField(required=False)
    no_vacation = forms.BooleanField(
        label=_("No vacation"),
        help_text=_("The clock runs even while one of you is on vacation."),
        required=False,
    )
    watchers = forms.TypedChoiceField(
        label=_("Who may watch"),
        choices=[(one, one.label) for one in (Watchers.NOBODY, Watchers.FRIENDS, Watchers.LINK)],
        coerce=Watchers,
        required=False,
        empty_value=Watchers.NOBODY,
    )
    check_words = forms.BooleanField(
        label=_("Check words as I play"),
        help_text=_("Both players see whether a word is in the dictionary before they play it."),
        required=False,
    )

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._dictionaries = {dictionary.code: dictionary for dictionary in dictionaries()}
        field = self.fields["dictionary"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(code, str(one)) for code, one in self._dictionaries.items()]

    def clean_clock(self) -> TimeControl:
        """A clock for each turn may also be sent as `turn_hours`."""
        hours = str(self.data.get("turn_hours", "")).strip()
        if hours and hours not in _BY_HOURS:
            raise forms.ValidationError(
                gettext("%(hours)s hours is not one of the times for a turn: 24, 72 or 168."),
                params={"hours": hours[:30]},
            )
        return self.cleaned_data["clock"] or _BY_HOURS.get(hours, DEFAULT_CLOCK)

    @property
    def terms(self) -> Terms:
        chosen = self.cleaned_data
        return Terms(
            self._dictionaries[chosen["dictionary"]],
            random_board=chosen["board"] == "random",
            clock=chosen["clock"],
            check_words=chosen["check_words"],
            allows_vacation=not chosen["no_vacation"],
            watchers=chosen["watchers"],
        )


class BotGameForm(TermsForm):
    level = forms.TypedChoiceField(
        choices=[(int(level), level.name) for level in Level], coerce=lambda sent: Level(int(sent))
    )


class RematchForm(forms.Form):
    clock = ClockField(required=False)


class _OfferForm(TermsForm):
    key = forms.CharField(
        max_length=32,
        required=False,
        widget=forms.HiddenInput,
        initial=lambda: secrets.token_hex(8),
    )


class ChallengeForm(_OfferForm):
    group: forms.Field = forms.ModelChoiceField(
        None,
        label=_("Who may accept"),
        empty_label=_("Everyone"),
        required=False,
        error_messages={"invalid_choice": _("You are not in that group.")},
    )

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(player, *args, **kwargs)
        field = self.fields["group"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = groups_of(player)


class NewGameForm(_OfferForm):
    kind = forms.TypedChoiceField(
        label=_("Who do you want to play?"),
        choices=[
            (Invitation.Kind.NAME, _("A friend or another player")),
            (Invitation.Kind.LINK, _("Anyone I send a link to")),
            (Invitation.Kind.STRANGER, _("A stranger")),
        ],
        widget=forms.RadioSelect,
        required=False,
        empty_value=Invitation.Kind.NAME,
        initial=Invitation.Kind.NAME,
    )
    opponent = forms.CharField(
        label=_("Their name"),
        max_length=names.MAX_LENGTH,
        required=False,
        widget=forms.TextInput(
            {"list": "known", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
        ),
    )

    def clean_opponent(self) -> Player | None:
        name = self.cleaned_data["opponent"]
        if self.cleaned_data.get("kind") != Invitation.Kind.NAME:
            return None
        if not name:
            raise forms.ValidationError(gettext("Enter the name of the player to invite."))
        if player := Player.objects.named(name):
            return player
        raise forms.ValidationError(
            gettext("Nobody here is called “%(name)s”. Check the spelling, or send them a link."),
            params={"name": name},
        )
