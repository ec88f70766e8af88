"""Players suggest and report words; editors accept or decline them."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refused
from words.models import Dictionary, Proposal
from words.services import history, removals
from words.services.revising import adopt, prepare_change
from words.services.verdicts import judge

_MOST_WAITING = 50


def propose(
    player: AbstractBaseUser, dictionary: Dictionary, text: str, kind: str, reason: str = ""
) -> Proposal:
    """Put a word in the editors' queue, once for each player. Raises `Refused`."""
    verdict = judge(text, dictionary)
    names = {"word": verdict.word, "dictionary": str(dictionary)}
    if verdict.obstacle:
        raise Refused(verdict.obstacle, "unplayable")
    if kind == Proposal.Kind.ADD and verdict.valid:
        wording = _(
            "%(word)s is already in %(dictionary)s. A game or puzzle that began before it "
            "was added keeps the words that it began with."
        )
        raise Refused(wording, "already_a_word", **names)
    if kind == Proposal.Kind.REMOVE and not verdict.valid:
        raise Refused(_("%(word)s is not in %(dictionary)s now."), "not_a_word", **names)
    waiting = Proposal.objects.filter(player_id=player.pk, status=Proposal.Status.OPEN)
    this: dict[str, Any] = {"dictionary": dictionary, "word": verdict.word, "kind": kind}
    with transaction.atomic():
        # A player's requests take turns, or each would count before the others had added.
        get_user_model().objects.select_for_update(no_key=True).get(pk=player.pk)
        if waiting.exclude(**this).count() >= _MOST_WAITING:
            wording = _(
                "You have %(count)d words waiting. Send more once the editors have read those."
            )
            raise Refused(wording, "too_many_proposals", count=_MOST_WAITING)
        defaults = {"reason": reason} if reason else {}
        return waiting.update_or_create(defaults=defaults, player_id=player.pk, **this)[0]


def announce_removals(ids: Iterable[int], editor: AbstractBaseUser) -> list[str]:
    """What to tell the editor who is about to accept these proposals."""
    leaving = Proposal.objects.filter(
        pk__in=list(ids), status=Proposal.Status.OPEN, kind=Proposal.Kind.REMOVE
    )
    notes = []
    for dictionary in Dictionary.objects.filter(pk__in=leaving.values("dictionary")):
        words = leaving.filter(dictionary=dictionary).values_list("word", flat=True)
        notes += removals.announce(editor, words, dictionary.language, dictionary.code)
    return notes


def decide(ids: Iterable[int], editor: AbstractBaseUser, *, accept: bool) -> int:
    """Settle those proposals that still wait, and other players' for the same words.

    Each dictionary gets at most one new edition. Returns how many words were decided.
    """
    chosen = Proposal.objects.filter(pk__in=list(ids), status=Proposal.Status.OPEN)
    codes = set(chosen.values_list("dictionary", flat=True))
    return sum(_decide(code, chosen, editor, accept) for code in sorted(codes))


def _decide(code: str, chosen: QuerySet[Proposal], editor: AbstractBaseUser, accept: bool) -> int:
    asked = chosen.filter(dictionary=code).values_list("kind", "word")
    waiting = Proposal.objects.filter(dictionary=code, status=Proposal.Status.OPEN)
    status = Proposal.Status.ACCEPTED if accept else Proposal.Status.DECLINED
    while rows := set(asked.all()):
        add, remove = ({word for its, word in rows if its == kind} for kind in Proposal.Kind)
        edition = prepare_change(code, add, remove) if accept else None
        same = waiting.filter(
            Q(kind=Proposal.Kind.ADD, word__in=add) | Q(kind=Proposal.Kind.REMOVE, word__in=remove)
        )
        with transaction.atomic():
            # Two editors take turns, so that the second sees what the first has settled.
            Dictionary.objects.select_for_update(no_key=True).get(code=code)
            if set(asked.all()) != rows or (edition and not adopt(edition)):
                continue
            settled = list(same.only("word"))
            same.update(status=status, decided_by_id=editor.pk, decided_at=timezone.now())
        history.log(editor, settled, f"{status.label}.")
        if edition:
            counts = {"added": len(add), "removed": len(remove)}
            note = _("New edition. Words added: %(added)d. Removed: %(removed)d.") % counts
            history.log(editor, [edition.dictionary], note)
        break
    return len(rows)
