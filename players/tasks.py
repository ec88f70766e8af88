from core.queueing import task
from players.accounts import device_sessions
from players.notices import delivery
from players.services import addresses, changes, presence, renaming


@task
def fold_changes() -> None:
    presence.drop_absent()  # whom a web process that was killed has left behind
    changes.fold()


@task
def send_notices() -> None:
    delivery.send_due()


@task
def forget_old_notices() -> None:
    delivery.forget_old()


@task
def tidy_accounts() -> None:
    addresses.expire_sign_ups()
    renaming.forget_former_names()
    device_sessions.forget_signed_out()
