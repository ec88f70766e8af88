"""The site's own settings, kept away from the developer's data and made quick."""

import os
import tempfile
from pathlib import Path

# Word graphs and compiled kernels are cached here between runs.
os.environ["WORDSITE_DATA"] = str(Path(__file__).parent.parent / ".cache" / "tests")
os.environ.pop("WORDSITE_URL", None)

from wordsite.settings import *  # noqa: F403
from wordsite.settings import DATABASES

_run = f"wordsite-test-{os.getpid()}"
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a live server's threads each get their own connection, as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(tempfile.gettempdir()) / f"{_run}.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0

# Look a static file up when it is asked for, or every test client would first list them all.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A queued task runs in place after the commit. tests/processes/ uses real workers.
CELERY_TASK_ALWAYS_EAGER = True
TASK_GATHER_SECONDS = 0
LIVE_POLL_MS = 400  # the live server is plain WSGI, so its pages poll
