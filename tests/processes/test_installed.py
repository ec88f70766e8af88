"""The site runs from an installed package, with no checkout in reach."""

import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

from tests.processes.site import ROOT, Site, wait_for

pytestmark = pytest.mark.processes


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


def from_wheel(folder):
    pip("wheel", str(ROOT), "--wheel-dir", str(folder))
    [wheel] = folder.glob("*.whl")
    assert wheel.stat().st_size < 16_000_000
    return str(wheel)


def from_git(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("This is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_site_has_its_templates_static_files_and_words(tmp_path, source):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": venv}))
    pip("install", source(tmp_path), "--target", str(packages))
    # The dependencies are borrowed. A path added this way brings no editable install along.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    site = Site(
        tmp_path, program=[str(venv / "bin" / "python"), str(packages / "bin" / "wordsite")]
    )
    try:
        site.start("--only", "web", "sweeps", "beat")
        wait_for(lambda: site.health()["last_sweep"], "the first sweep")
        with httpx.Client(base_url=site.url, follow_redirects=True, trust_env=False) as client:
            page = client.get("/wordif/").raise_for_status().text
            assets = re.findall(r'"(/static/[^"]+)"', page)
            assert len(assets) > 5
            for asset in assets:
                reply = client.get(asset).raise_for_status()
                if asset.endswith(".js"):
                    assert reply.headers["Content-Encoding"] == "gzip"
                assert "immutable" in reply.headers["Cache-Control"]
            assert "Inloggen" in client.get("/", headers={"Accept-Language": "nl"}).text
        assert "KERB" in site.run("export_words", "en-intl").stdout.upper().split()
        home = site.python("import json, games; print(json.dumps(games.__file__))")
        assert Path(home).is_relative_to(venv)
    finally:
        site.stop()
