"""Players suggest and report words; editors accept or decline them."""

from collections.abc import Iterable

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from words.editions import change_words
from words.models import Dictionary, Proposal
from words.verdicts import judge

_MOST_WAITING = 50


def propose(
    player: AbstractBaseUser, dictionary: Dictionary, text: str, kind: str, reason: str = ""
) -> Proposal:
    """Put a word in the editors' queue, once for each player. Raises ValidationError."""
    verdict = judge(text, dictionary)
    names = {"word": verdict.word, "dictionary": dictionary}
    if verdict.obstacle:
        raise ValidationError(verdict.obstacle)
    if kind == Proposal.Kind.ADD and verdict.valid:
        raise ValidationError(
            _(
                "%(word)s is already in %(dictionary)s. A game or puzzle that began before it "
                "was added keeps the words that it began with."
            )
            % names
        )
    if kind == Proposal.Kind.REMOVE and not verdict.valid:
        raise ValidationError(_("%(word)s is not in %(dictionary)s now.") % names)
    waiting = Proposal.objects.filter(player_id=player.pk, status=Proposal.Status.OPEN)
    if waiting.exclude(dictionary=dictionary, word=verdict.word).count() >= _MOST_WAITING:
        raise ValidationError(
            _("You have %(count)d words waiting. Send more once the editors have read those.")
            % {"count": _MOST_WAITING}
        )
    return waiting.update_or_create(
        player_id=player.pk,
        dictionary=dictionary,
        word=verdict.word,
        kind=kind,
        defaults={"reason": reason} if reason else {},
    )[0]


@transaction.atomic
def decide(ids: Iterable[int], editor: AbstractBaseUser, *, accept: bool) -> int:
    """Settle those proposals that still wait, and other players' for the same words.

    Each dictionary gets at most one new edition. Returns how many words were decided.
    """
    chosen = Proposal.objects.filter(pk__in=list(ids))
    # Two editors take turns, so that the second sees what the first has settled.
    codes = list(
        Dictionary.objects.filter(code__in=chosen.values("dictionary"))
        .select_for_update(no_key=True)
        .order_by("code")
        .values_list("code", flat=True)
    )
    decided = 0
    for code in codes:
        waiting = Proposal.objects.filter(dictionary=code, status=Proposal.Status.OPEN)
        rows = set((waiting & chosen).values_list("kind", "word"))
        words = {kind: {word for its, word in rows if its == kind} for kind in Proposal.Kind}
        if accept and rows:
            change_words(code, add=words[Proposal.Kind.ADD], remove=words[Proposal.Kind.REMOVE])
        for kind in words:
            waiting.filter(kind=kind, word__in=words[kind]).update(
                status=Proposal.Status.ACCEPTED if accept else Proposal.Status.DECLINED,
                decided_by_id=editor.pk,
                decided_at=timezone.now(),
            )
        decided += len(rows)
    return decided
