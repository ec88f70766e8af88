"""The site keeps to what the browsers in package.json have, as MDN's data tells it."""

import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.conftest import go_without

ROOT = Path(__file__).parents[2]
# A file's kind, a line of it, and what the check must say of that.
TOO_NEW = [
    ("css", ":root { --page: light-dark(#fff, #000) }", "light-dark"),
    ("css", "p { color: color-mix(in srgb, red, blue) }", "color-mix"),
    ("css", "p { color: rgb(from red r g b / 50%) }", "relative_syntax"),
    ("css", "@media (width >= 46rem) { p { top: 0 } }", "range_syntax"),
    ("css", "@media (hover: none) or (pointer: fine) { p { top: 0 } }", "or_syntax"),
    ("css", "p { container-type: inline-size }", "container-type"),
    ("css", "@container (min-width: 9rem) { p { top: 0 } }", "at-rules.container"),
    ("css", "p { --cell: calc(100cqw / 15) }", "container_query_length_units"),
    ("css", "p { min-height: 2lh }", "length.lh"),
    ("css", "p { grid-template-rows: subgrid }", "subgrid"),
    ("css", 'p::before { content: "★" / "" }', "alt_text"),
    ("css", "p { & a { top: 0 } }", "nesting"),
    ("css", "p { a { top: 0 } }", "newer than"),
    ("html", '<div id="{{ name }}" popover>', "popover"),
    ("html", '<button popovertarget="menu">', "popovertarget"),
    ("html", "<search>", "elements.search"),
    ("js", "let form; form.requestSubmit();", "requestSubmit"),
    ("js", "box?.togglePopover();", "togglePopover"),
    ("js", 'box.matches(":popover-open");', "popover-open"),
    ("js", 'matchMedia("(width >= 56rem)");', "range_syntax"),
    ("js", "[].toSorted();", "toSorted"),
    ("js", "AbortSignal.timeout(5);", "timeout"),
    ("js", "Object.groupBy([], String);", "groupBy"),
    ("js", "requestIdleCallback(String);", "requestIdleCallback"),
    ("js", "/(?<=a)b/;", "lookbehind"),
    ("js", "/a/v;", "newer than"),
    ("js", "navigator.share({});", "share"),
]


@pytest.fixture
def check():
    if not (shutil.which("node") and (ROOT / "node_modules").exists()):
        go_without("This check needs Node, and `npm ci`")
    return lambda *paths: subprocess.run(
        ["node", "scripts/browsers/check.js", *paths], cwd=ROOT, capture_output=True, text=True
    )


def test_the_site_and_its_libraries_use_nothing_newer(check):
    libraries = map(finders.find, ["django_htmx/htmx-2.min.js", "account/js", "mfa/js"])
    result = check("static", "templates", *libraries)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_check_names_each_newer_feature(check, tmp_path):
    for number, (kind, text, _) in enumerate(TOO_NEW):
        (tmp_path / f"{number}.{kind}").write_text(text, encoding="utf-8")
    result = check(tmp_path)
    assert result.returncode == 1
    for number, (kind, text, named) in enumerate(TOO_NEW):
        said = [line for line in result.stdout.splitlines() if f"/{number}.{kind}:" in line]
        assert named in "".join(said), text + result.stderr
