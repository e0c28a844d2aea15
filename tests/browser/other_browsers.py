"""Opens an address in Firefox or WebKit. They need no driver: the page under test reports back by itself."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from scripts.browser import apt_install

# All but loopback goes to the test's own server as a proxy, which refuses it, so Firefox calls nobody.
FIREFOX_PREFS = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.http_port", {port});
user_pref("network.proxy.ssl_port", {port});
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disablePrefetch", true);
user_pref("network.trr.mode", 5);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.aboutwelcome.enabled", false);
"""
PACKAGES = {"firefox": ["firefox-esr"], "webkit": ["webkit2gtk-driver", "xvfb", "xauth"]}
WITH_PLAYWRIGHT = """
import sys
from playwright.sync_api import sync_playwright
with sync_playwright() as p:
    page = getattr(p, sys.argv[1]).launch().new_page()
    page.goto(sys.argv[2])
    page.wait_for_timeout(600_000)
"""


def _debian_command(name, folder):
    if name == "firefox" and shutil.which("firefox-esr"):
        return ["firefox-esr", "--headless", "--no-remote", "--profile", str(folder)]
    mini = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if name == "webkit" and mini and shutil.which("xvfb-run") and shutil.which("xauth"):
        return ["xvfb-run", "-a", str(mini)]
    return None


def _command(name, folder):
    if command := _debian_command(name, folder) or (apt_install(*PACKAGES[name]) and _debian_command(name, folder)):
        return command
    if subprocess.run([sys.executable, "-m", "playwright", "install", name], check=False).returncode:
        raise RuntimeError(f"No {name} could be installed. Run: sudo apt-get install {' '.join(PACKAGES[name])}")
    return [sys.executable, "-c", WITH_PLAYWRIGHT, name]


@contextmanager
def opened(name, address, own_port, folder):
    """`own_port` is the test's server, and `folder` is for the browser's profile."""
    (folder / "user.js").write_text(FIREFOX_PREFS.format(port=own_port))
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (folder / "log").open("w") as log:
        command = [*_command(name, folder), address]
        browser = subprocess.Popen(command, env=os.environ | homes, stdout=log, stderr=log, start_new_session=True)
    try:
        yield browser
    finally:
        with suppress(ProcessLookupError):
            os.killpg(browser.pid, signal.SIGTERM) if hasattr(os, "killpg") else browser.terminate()
        browser.wait()
