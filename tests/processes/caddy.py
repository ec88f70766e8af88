"""Real Caddy with the shipped Caddyfile."""

import shutil
import ssl
import subprocess
from contextlib import contextmanager

from tests.conftest import go_without
from tests.processes.site import ROOT, is_listening, wait_for

# Keeps Caddy on loopback, with a certificate authority of its own that nothing else trusts.
_LOCAL_OPTIONS = """
{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    auto_https disable_redirects
"""


@contextmanager
def caddy(folder, port, upstreams):
    """Gives a TLS context that trusts it. It logs to caddy.log in `folder`."""
    if not (program := shutil.which("caddy")):
        go_without("This needs caddy on the PATH")
    before, after = (ROOT / "deploy" / "Caddyfile").read_text().split("\n{\n")
    # Only so that a test need not wait ten seconds for a site that is stopped.
    after = after.replace("lb_try_duration 10s", "lb_try_duration 3s")
    (folder / "Caddyfile").write_text(before + _LOCAL_OPTIONS + after)
    env = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder)) | {
        "WORDSITE_URL": f"https://localhost:{port}",
        "WORDSITE_UPSTREAMS": " ".join(f"127.0.0.1:{site.port}" for site in upstreams),
    }
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen([program, "run"], cwd=folder, env=env, stderr=log) as proxy,
    ):
        try:
            wait_for(lambda: is_listening(port) and [*folder.rglob("localhost.crt")], "Caddy")
            yield ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        finally:
            proxy.kill()
