from django.urls import path

from words.models import Proposal
from words.views import lookup, proposals

app_name = "words"
urlpatterns = [
    path("", lookup.check, name="check"),
    path("define/", lookup.define, name="define"),
    path("two-letter/", lookup.two_letter, name="two_letter"),
    path("two-letter/<slug:code>/", lookup.two_letter, name="two_letter"),
    path("suggest/", proposals.propose, {"kind": Proposal.Kind.ADD}, name="suggest"),
    path("report/", proposals.propose, {"kind": Proposal.Kind.REMOVE}, name="report"),
]
