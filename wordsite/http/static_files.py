"""Hashed, compressed copies of the static files."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["htmax-*", "htmx-4*", "htmx-2.js", "django_htmx/ext/*", "admin/js/vendor/select2/i18n/*"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def create_compressor(self, **options: Any) -> Any:
        # Brotli would add five seconds to a first start.
        return super().create_compressor(use_brotli=False, **options)

    def stored_name(self, name: str) -> str:
        # A file that was not collected is served from where it lies, under its plain name.
        return (
            ManifestStaticFilesStorage.stored_name(self, name)
            if name in self.hashed_files
            else name
        )


def collect() -> None:
    """Bring STATIC_ROOT up to date. Nothing is done unless a file has changed."""
    digest = hashlib.sha256()
    for name, path in sorted(
        (name, storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list(_UNUSED)
    ):
        digest.update(name.encode() + Path(path).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command(
            "collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=_UNUSED
        )
        stamp.write_text(digest.hexdigest())
