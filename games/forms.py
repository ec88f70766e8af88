"""The form for a new game."""

import secrets
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game, Invitation
from games.models.game import DEFAULT_TURN
from games.models.invitation import TURN_LENGTHS, Terms
from players import names
from players.models import Player
from words.editions import dictionaries

_HOUR = timedelta(hours=1)


class TermsForm(forms.Form):
    """The terms of a game. It starts from the dictionary and board that `player` last played."""

    dictionary = forms.ChoiceField(label=_("Dictionary"))
    board = forms.ChoiceField(
        label=_("Board"),
        choices=[("standard", _("Standard")), ("random", _("Random"))],
        widget=forms.RadioSelect,
        initial="standard",
    )
    turn_hours = forms.TypedChoiceField(
        label=_("Time for each turn"),
        choices=[(length // _HOUR, label) for length, label in TURN_LENGTHS.items()],
        coerce=int,
        widget=forms.RadioSelect,
        required=False,
        initial=DEFAULT_TURN // _HOUR,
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
        if not self.is_bound:
            self.initial = self._usual(player) | dict(self.initial)

    def _usual(self, player: Player) -> dict[str, Any]:
        if last := Game.objects.played_by(player).select_related("edition").order_by("pk").last():
            board = "random" if last.has_random_board else "standard"
            return {"dictionary": last.edition.dictionary_id, "board": board}
        spoken = player.language or player.browser_language
        own = (code for code, one in self._dictionaries.items() if one.language == spoken)
        return {"dictionary": next(own, None)}

    @property
    def terms(self) -> Terms:
        chosen = self.cleaned_data
        return Terms(
            self._dictionaries[chosen["dictionary"]],
            random_board=chosen["board"] == "random",
            turn_length=chosen["turn_hours"] * _HOUR if chosen["turn_hours"] else DEFAULT_TURN,
            check_words=chosen["check_words"],
        )


class NewGameForm(TermsForm):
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
    key = forms.CharField(
        max_length=32,
        required=False,
        widget=forms.HiddenInput,
        initial=lambda: secrets.token_hex(8),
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
