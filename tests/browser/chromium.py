import os
import shutil


def find_chromium() -> str | None:
    names = [
        os.environ.get("WORDSITE_CHROMIUM", ""),
        "chromium-headless-shell",  # the same engine, at a third of the cost
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    return next(filter(None, map(shutil.which, names)), None)
