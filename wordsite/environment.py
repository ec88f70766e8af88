"""Reads the environment's settings, and refuses bad ones in a line that names the cause."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isascii() and value.isdigit()):
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def switch(name: str, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


def url(name: str, *schemes: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        understood = parts.scheme in schemes and parts.port != 0
    except ValueError:
        understood = False
    if value and not understood:
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(f"{name} must be a URL like {schemes[0]}://host:port")
    return value


def public_url() -> str:
    value = url("WORDSITE_URL", "https", "http")
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.path.strip("/") or parts.query):
        raise ImproperlyConfigured("WORDSITE_URL must be a scheme and a host, with no path.")
    return f"{parts.scheme}://{parts.netloc.lower()}" if value else ""


def data_folder() -> Path:
    folder = Path(text("WORDSITE_DATA", platformdirs.user_data_dir("wordsite"))).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made ({error.strerror}). Set WORDSITE_DATA."
        ) from error
    return folder.resolve()


def secret_key(folder: Path, *, production: bool) -> str:
    key = text("WORDSITE_SECRET_KEY")
    if production and (len(key) < 50 or len(set(key)) < 5 or key.startswith("django-insecure-")):
        raise ImproperlyConfigured(
            "With an https WORDSITE_URL, WORDSITE_SECRET_KEY must be 50 or more random characters."
            " `openssl rand -hex 32` makes one."
        )
    if key:
        return key
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that processes starting together all read one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(48), file=draft, flush=True)
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def debug(*, production: bool) -> bool:
    wanted = switch("WORDSITE_DEBUG", False)
    if wanted and production:
        raise ImproperlyConfigured("WORDSITE_DEBUG must be off with an https WORDSITE_URL.")
    return wanted


def google() -> dict[str, Any]:
    """allauth's settings for signing in with Google, or none if that is not set up."""
    client, secret = text("WORDSITE_GOOGLE_CLIENT_ID"), text("WORDSITE_GOOGLE_SECRET")
    if bool(client) != bool(secret):
        raise ImproperlyConfigured(
            "Set both WORDSITE_GOOGLE_CLIENT_ID and WORDSITE_GOOGLE_SECRET, or neither."
        )
    app = {"client_id": client, "secret": secret}
    return (
        {"google": {"APP": app, "SCOPE": ["email"], "OAUTH_PKCE_ENABLED": True}} if client else {}
    )


def database(folder: Path) -> dict[str, Any]:
    address = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    config: dict[str, Any] = (
        environ.Env.db_url_config(address)
        if address
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "wordsite.sqlite3")}
    )
    options: dict[str, Any]
    if config["ENGINE"].endswith("sqlite3"):
        # IMMEDIATE makes writers queue up; by default one that has read first fails at once.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without a limit, the log stays as large as the largest write, such as a restore.
            "init_command": "PRAGMA journal_mode=WAL;PRAGMA journal_size_limit=8000000",
        }
        config["CONN_MAX_AGE"] = None
    else:
        # Each thread keeps its own connection, and opens another the moment that it finds it dead.
        # A pool would back off for minutes, and hide why it could not connect.
        options = {"connect_timeout": 4}
        config["CONN_MAX_AGE"] = 600
    return config | {"OPTIONS": options | config.get("OPTIONS", {}), "CONN_HEALTH_CHECKS": True}


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings. Without EMAIL_URL, mail is printed."""
    address = url("EMAIL_URL", "smtp+tls", "smtp+ssl", "smtp", "smtps", "consolemail", "filemail")
    return dict(environ.Env.email_url_config(address or "consolemail://"))
