from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.http.notes import refusal_as_note
from core.refusals import Refused
from players.display.vacations import plan_of
from players.http.requests import player_of
from players.queries.vacations import DAYS_A_YEAR, last_bookable_day
from players.services import vacations


class _DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")  # which a date input needs, in every language


class _BookingForm(forms.Form):
    first_day = forms.DateField(label=_("First day"), widget=_DateInput)
    last_day = forms.DateField(label=_("Last day"), widget=_DateInput)


@login_required
def vacation(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if "end" in request.POST:
        with refusal_as_note(request):
            vacations.end(player, _id_in(request.POST["end"]))
            messages.success(request, gettext("The days that had not begun are yours again."))
        return redirect("players:vacation")
    plan = plan_of(player, timezone.now())
    sent = request.POST if request.method == "POST" else None
    form = _BookingForm(sent, initial={"first_day": None if plan.running else plan.today})
    if form.is_valid():
        try:
            vacations.book(player, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, gettext("Your vacation is booked."))
            return redirect("players:vacation")
    latest = last_bookable_day(plan.today)
    for field in form.fields.values():
        field.widget.attrs.update(min=str(plan.today), max=str(latest))
    context = {"form": form, "plan": plan, "allowance": DAYS_A_YEAR}
    return render(request, "players/vacation.html", context)


def _id_in(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refused(gettext("That request could not be understood."), "malformed") from None
