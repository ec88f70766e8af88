"""The admin's History, for changes that its own forms do not make."""

import getpass
import os
from collections.abc import Iterable

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import make_password
from django.db.models import Model
from django.utils.translation import gettext as _

# The space keeps people from signing up with this name.
_SERVER = "The server"


def log(
    editor: AbstractBaseUser | None, rows: Iterable[Model], message: str, flag: int = CHANGE
) -> None:
    """With no editor, it was a sweep or a command. `message` must not name a hidden answer."""
    if not (rows := list(rows)):
        return
    if editor is None:
        editor = _server()
        message += " " + _("System user: %(name)s.") % {"name": _system_user()}
    LogEntry.objects.log_actions(editor.pk, rows, flag, message)


def _server() -> AbstractBaseUser:
    """Each entry needs an account. Nobody can find this one, or sign in to it."""
    defaults = {"is_active": False, "password": make_password(None)}
    return get_user_model().objects.get_or_create(username=_SERVER, defaults=defaults)[0]


def _system_user() -> str:
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return str(os.getuid())
