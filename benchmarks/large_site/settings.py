"""The site's own settings, with the baseline view added."""

from wordsite.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.large_site.urls"
