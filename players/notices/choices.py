"""Which notices a player wants, and by which channel."""

from collections.abc import Iterable

from players.models import NoticeChoice, Player
from players.notices.devices import takes_push
from players.notices.wording import kinds


def choices_of(player: Player) -> dict[str, NoticeChoice]:
    """A choice for every kind. One that is only the default has no id."""
    chosen = {choice.kind: choice for choice in player.notice_choices.all()}
    return {name: chosen.get(name) or _default(player, name) for name in kinds()}


def choice_of(player: Player, kind: str) -> NoticeChoice:
    chosen = (choice for choice in player.notice_choices.all() if choice.kind == kind)
    return next(chosen, None) or _default(player, kind)


def choose(player: Player, *, push: Iterable[str], mail: Iterable[str]) -> None:
    """Have those kinds pushed and those mailed, and no others."""
    push, mail = set(push), set(mail)
    rows = [
        NoticeChoice(player=player, kind=kind, push=kind in push, mail=kind in mail)
        for kind in kinds()
    ]
    _store(rows, replacing=["push", "mail"])


def stop_mail(player: Player, unwanted: Iterable[str]) -> None:
    """Other kinds are left as they were, defaults included."""
    rows = [NoticeChoice(player=player, kind=kind, push=True, mail=False) for kind in unwanted]
    _store(rows, replacing=["mail"])


def _default(player: Player, name: str) -> NoticeChoice:
    """Push is on, but reaches only devices that were added. A bot has the event stream."""
    kind = kinds()[name]
    mail = not takes_push(player) if kind.is_gathered else kind.mail
    return NoticeChoice(player=player, kind=name, push=True, mail=mail and not player.declared_bot)


def _store(rows: list[NoticeChoice], replacing: list[str]) -> None:
    NoticeChoice.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["player", "kind"], update_fields=replacing
    )
