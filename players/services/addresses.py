"""Whose an e-mail address is.

`Player.email` is the main address, and a constraint keeps it to one account. A further address
that is not confirmed yet claims nothing: it gets no reset link and keeps nobody from signing up.
"""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.batches import paced
from core.limits import Limit
from core.refusals import Refused
from players.models import Player

CONFIRM_WITHIN = timedelta(days=7)
_CORRECTIONS = Limit("address-corrections", 10, 3600)


def must_be_confirmed() -> bool:
    return bool(settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory")


def holders_of(email: str) -> QuerySet[Player]:
    """Who has confirmed this address, or else has it as their main one."""
    rows = EmailAddress.objects.filter(email=email.lower())
    if confirmed := list(rows.filter(verified=True).values_list("user", flat=True)):
        return Player.objects.filter(pk__in=confirmed)
    main = rows.filter(primary=True).values("user")
    return Player.objects.filter(Q(email__iexact=email) | Q(pk__in=main))


def is_taken(email: str, by_other_than: Player) -> bool:
    return holders_of(email).exclude(pk=by_other_than.pk).exists()


def has_confirmed(player: Player) -> bool:
    return bool(EmailAddress.objects.filter(user=player, verified=True).exists())


def mark_main(player: Player) -> None:
    """`createsuperuser` marks no address, and allauth tells only a marked one of a change."""
    own = EmailAddress.objects.filter(user=player)
    if not own.filter(primary=True).exists():
        own.filter(email=player.email).update(primary=True)


def count_correction(sender: str) -> None:
    """Limits the addresses that a sign-up is corrected to, whether or not it made an account."""
    _CORRECTIONS.spend(sender)


def drop_unconfirmed_extras(email: str) -> None:
    EmailAddress.objects.filter(email=email, verified=False, primary=False).delete()


@transaction.atomic
def replace_addresses(player: Player, email: str, *, confirmed: bool) -> EmailAddress:
    """Make this their only address. Its row is new, so no link mailed earlier confirms it."""
    email = email.lower()
    Player.objects.lock(player.pk)
    taken = Refused(_("That address already has an account."), "address_taken")
    if is_taken(email, by_other_than=player):
        raise taken
    EmailAddress.objects.filter(user=player).delete()
    player.email = email
    try:
        player.save(update_fields=["email"])
        return EmailAddress.objects.create(
            user=player, email=email, primary=True, verified=confirmed
        )
    except IntegrityError:
        raise taken from None


@transaction.atomic
def confirm(address: EmailAddress) -> bool:
    """Give the address to its player, from anyone who only typed it. False if one confirmed it."""
    player = address.user
    typed_it = Player.objects.filter(email__iexact=address.email).exclude(pk=player.pk)
    Player.objects.lock(player.pk, *typed_it.values_list("pk", flat=True))
    if not (EmailAddress.objects.filter(pk=address.pk).exists() and address.set_verified()):
        return False
    typed_it.update(email="")
    EmailAddress.objects.filter(email=address.email).exclude(user=player).delete()
    Player.objects.filter(pk=player.pk).update(confirm_by=None)
    address.set_as_primary(conditional=not address.primary and bool(player.email))
    return True


def expire_sign_ups() -> None:
    """Remove the accounts that nobody confirmed in time, which frees their names and addresses."""
    if not must_be_confirmed():
        return
    overdue = Player.objects.filter(
        confirm_by__lt=timezone.now(),
        last_login=None,
        is_active=True,
        is_staff=False,
        is_superuser=False,
    ).exclude(pk__in=EmailAddress.objects.filter(verified=True).values("user"))
    for pk in paced(overdue.values_list("pk", flat=True)):
        with transaction.atomic():
            Player.objects.lock(pk)
            if not _has_played(pk):
                overdue.filter(pk=pk).delete()


def _has_played(player_id: int) -> bool:
    """Whether any app but those of the account itself has a row about them."""
    return any(
        relation.field.model._base_manager.filter(**{relation.field.name: player_id}).exists()
        for relation in Player._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel)
        and relation.field.model._meta.app_label not in {"players", "account", "socialaccount"}
    )
