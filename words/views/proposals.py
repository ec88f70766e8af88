from django import forms
from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from core.refusals import Refused
from words.forms import WordField
from words.models import Dictionary, Proposal
from words.queries.editions import dictionaries
from words.services import proposals


class _ProposalForm(forms.Form):
    word = WordField()
    dictionary = forms.ChoiceField(
        label=_("Dictionary"), choices=lambda: [(each.code, str(each)) for each in dictionaries()]
    )
    reason = forms.CharField(
        label=_("Why? (optional)"),
        help_text=_("What it means, or where an editor can look it up."),
        required=False,
        max_length=300,
    )


@login_required
def propose(request: HttpRequest, kind: str) -> HttpResponse:
    back = request.GET.get("next", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
        back = reverse("words:check")
    data = request.POST if request.method == "POST" else None
    form = _ProposalForm(data, initial=request.GET.dict())
    if form.is_valid():
        assert isinstance(request.user, AbstractBaseUser)
        sent = form.cleaned_data
        dictionary = Dictionary.objects.get(code=sent["dictionary"])
        try:
            proposal = proposals.propose(
                request.user, dictionary, sent["word"], kind, sent["reason"]
            )
        except Refused as refusal:
            form.add_error("word", str(refusal))
        else:
            thanks = _("Thank you. An editor will look at %(word)s.") % {"word": proposal.word}
            messages.success(request, thanks)
            return redirect(back)
    context = {"form": form, "adding": kind == Proposal.Kind.ADD, "back": back}
    return render(request, "words/propose.html", context)
