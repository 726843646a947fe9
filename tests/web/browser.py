"""The Chromium and Firefox on PATH, kept off the network, and a check that the page behaves in them."""

import shutil
import subprocess
from pathlib import Path

PATIENCE_MS = 150_000  # only a failing test waits this long
VIEWPORT = {"width": 1280, "height": 900}
_INSTALL = Path(__file__).parents[2] / "e2e/cluster/install-packages"
_OPTIONS = {
    "chromium": {
        "args": [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            "--disable-quic",
            "--disable-sync",
            "--no-first-run",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
    },
    "firefox": {
        "channel": "moz-firefox",  # an unpatched Firefox, driven over WebDriver BiDi
        "firefox_user_prefs": {"network.dns.disabled": True, "network.proxy.type": 0},
    },
}


def launch_options(browser="chromium"):
    package = {"firefox": "firefox-esr"}.get(browser, browser)
    if not (shutil.which(package) or shutil.which(browser)):
        subprocess.run([_INSTALL, package, "fonts-dejavu-core"], check=True)
    return {"executable_path": shutil.which(package) or shutil.which(browser), **_OPTIONS[browser]}


def misbehaviour_of(page):
    """A list that fills with script errors, breaches of the content policy, and requests to elsewhere."""
    found = []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            found.append(message.text)

    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: found.append(error.stack))
    page.on("console", on_console)
    page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or found.append(sent.url))
    return found
