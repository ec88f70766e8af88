"""Every setting follows from the environment; docs/hosts/operations.md lists the variables."""

import os
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from wordsite import environment

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = environment.data_folder()
CACHE_DIR = DATA_DIR / "cache"  # all of it can be rebuilt

PUBLIC_URL = environment.public_url()
PRODUCTION = PUBLIC_URL.startswith("https://")
# For links in mail. `serve` puts its own address here when there is no public one.
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"
SITE_NAME = environment.text("WORDSITE_NAME", "Wordsite")
SITE_CONTACT = environment.text("WORDSITE_CONTACT")
OPEN_SIGNUP = environment.switch("WORDSITE_OPEN_SIGNUP", True)
_HOST = urlsplit(SITE_URL).hostname or ""

DEBUG = environment.debug(production=PRODUCTION)
SECRET_KEY = environment.secret_key(DATA_DIR, production=PRODUCTION)
# With no public address, the site answers to whatever name a phone on the same network uses.
ALLOWED_HOSTS = [_HOST, "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

INSTALLED_APPS = [
    "wordsite",
    "competitions",
    "training",
    "games",
    "puzzles",
    "players",
    "words",
    "wordsite.admin.app.AdminApp",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "django_htmx",
    "template_partials",
]

METRICS_TOKEN = environment.text("WORDSITE_METRICS_TOKEN")

MIDDLEWARE = [
    "wordsite.http.metering.MetricsMiddleware",  # which steps out unless there is a token
    "wordsite.http.middleware.GateMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "wordsite.http.middleware.AvailabilityMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "wordsite.api.middleware.ApiMiddleware",
    "core.http.once.OnceMiddleware",
    "wordsite.http.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "players.http.middleware.PlayerMiddleware",
    "wordsite.http.middleware.HtmxRepliesMiddleware",
    "wordsite.http.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "wordsite.urls"
CSRF_FAILURE_VIEW = "wordsite.views.errors.csrf_failure"
FORM_RENDERER = "wordsite.http.rendering.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "wordsite.http.rendering.site",
                "wordsite.live.status.context",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_ROOT = CACHE_DIR / "static"
STATIC_ROOT.mkdir(parents=True, exist_ok=True)
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "wordsite.http.static_files.Storage"},
}
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("sv", "Svenska")]
FORMAT_MODULE_PATH = "wordsite.formats"
TIME_ZONE = "UTC"

# Database, cache and tasks

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# In the database even where there is Redis, so that limits stay exact while Redis is down.
CACHES = {"default": {"BACKEND": "core.cache.SharedCache", "LOCATION": "wordsite_cache"}}

REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    # An acknowledgement that fails to reach Redis leaves its worker full, and so idle, for ever.
    # The sweeps find any lost task, so there is no need to send one.
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "ack_emulation": False,
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
    }
    if urlsplit(REDIS_URL).scheme == "rediss":  # Left to itself, kombu checks no certificate.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    CELERY_BROKER_URL = "embedded://localhost"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Each queue has its own worker, so that neither thinking ("slow") nor a mail server that hangs
# ("notices") can hold up the sweeps.
CELERY_TASK_DEFAULT_QUEUE = "sweeps"
CELERY_TASK_ROUTES = {
    "players.tasks.send_notices": {"queue": "notices"},
    "games.tasks.move_bot": {"queue": "slow"},
    "games.tasks.resume_thinking": {"queue": "slow"},
    "training.tasks.mine": {"queue": "slow"},
    "training.tasks.weigh_mistake": {"queue": "slow"},
    "games.tasks.spar": {"queue": "slow"},
    "games.tasks.review_turn": {"queue": "slow"},
    "games.tasks.weigh_try": {"queue": "slow"},
}
TASK_GATHER_SECONDS = 0.5  # how long new notices wait, so that one task sends many

# numba keeps its compiled kernels beside their source, which an installed site may not write to.
if not os.access(Path(__file__).parent.parent / "games" / "engine", os.W_OK):
    os.environ.setdefault("NUMBA_CACHE_DIR", str(CACHE_DIR / "numba"))

LIVE_POLL_MS = 5000  # how often a page with no event stream asks for news

# Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
GUEST_PLAY = environment.switch("WORDSITE_GUEST_PLAY", True)
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "wordsite.http.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # counted from the latest day of use
ACCOUNT_ADAPTER = "players.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "players.accounts.forms.SignIn",
    "signup": "players.accounts.forms.SignUp",
    "add_email": "players.accounts.forms.AddEmail",
    "reset_password": "players.accounts.forms.AskForReset",
    "reset_password_from_key": "players.accounts.forms.ResetPassword",
    "change_password": "players.accounts.forms.ChangePassword",
    "set_password": "players.accounts.forms.SetPassword",
    "reauthenticate": "players.accounts.forms.ConfirmPassword",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "players.models.names.VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if PRODUCTION else "optional"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True  # before any change to the ways into an account
ACCOUNT_EMAIL_NOTIFICATIONS = True  # and the main address is told of it
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "
ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("WORDSITE_PROXIES", 1 if PRODUCTION else 0)
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_FORMS = {
    "authenticate": "players.accounts.forms.EnterCode",
    "reauthenticate": "players.accounts.forms.ConfirmCode",
    "activate_totp": "players.accounts.forms.SetUpApp",
    "add_webauthn": "players.accounts.forms.AddPasskey",
}
MFA_PASSKEY_LOGIN_ENABLED = True
# allauth fears that an unconfirmed address would lock its owner out. Here it claims nothing.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_WEBAUTHN_ALLOW_INSECURE_ORIGIN = not PRODUCTION
MFA_TOTP_ISSUER = SITE_NAME
MFA_TOTP_TOLERANCE = 1  # A code typed just as it changes still works.
SOCIALACCOUNT_AUTO_SIGNUP = False  # Everyone chooses their own name.
SOCIALACCOUNT_FORMS = {"signup": "players.accounts.forms.SocialSignUp"}
SOCIALACCOUNT_PROVIDERS = environment.google()
INSTALLED_APPS += [f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS]

globals().update(environment.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = environment.text(
    "WORDSITE_FROM_EMAIL", f"noreply@{_HOST if PUBLIC_URL else 'localhost'}"
)

# Protection

DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 2**20
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF, "https://accounts.google.com"] if SOCIALACCOUNT_PROVIDERS else [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
if PRODUCTION:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask HSTS to claim subdomains and preloading, which are not this site's to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {"format": "%(asctime)s %(levelname)s [%(request_id)s] %(name)s: %(message)s"}
    },
    "filters": {"request": {"()": "wordsite.http.logs.RequestFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["request"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "wordsite.requests": {"level": "INFO" if PRODUCTION else "WARNING"},
    },
}
