"""Which notices a player wants, and by which channel."""

from collections.abc import Iterable

from players.models import Notice, NoticeChoice, Player

_MAILED_BY_DEFAULT = {Notice.Kind.INVITATION, Notice.Kind.DEADLINE}


def choices_of(player: Player) -> dict[str, NoticeChoice]:
    """A choice for every kind. Push is on by default, but reaches only devices that were added."""
    defaults = {
        kind: NoticeChoice(player=player, kind=kind, push=True, mail=kind in _MAILED_BY_DEFAULT)
        for kind in Notice.Kind.values
    }
    return defaults | {choice.kind: choice for choice in player.notice_choices.all()}


def choose(player: Player, *, push: Iterable[str], mail: Iterable[str]) -> None:
    """Have those kinds pushed and those mailed, and no others."""
    push, mail = set(push), set(mail)
    NoticeChoice.objects.bulk_create(
        [
            NoticeChoice(player=player, kind=kind, push=kind in push, mail=kind in mail)
            for kind in Notice.Kind.values
        ],
        update_conflicts=True,
        unique_fields=["player", "kind"],
        update_fields=["push", "mail"],
    )


def stop_mail(player: Player, kinds: Iterable[str]) -> None:
    choices = choices_of(player).values()
    mailed = {choice.kind for choice in choices if choice.mail}
    choose(player, push=[c.kind for c in choices if c.push], mail=mailed - set(kinds))
