"""Finds or installs a Chromium for the browser tests. Run it with the test environment's Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from .setup import SetupError

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


def installed() -> str | None:
    """`BLOCKFALL_CHROMIUM`, or a Chromium or Chrome in a usual place."""
    found = (os.environ.get("BLOCKFALL_CHROMIUM"), *map(shutil.which, NAMES), *map(os.path.expandvars, PLACES))
    return next((path for path in found if path and Path(path).is_file()), None)


def apt_install(*packages: str) -> bool:
    """Whether Debian's packages were installed. It never asks for a password."""
    if not shutil.which("apt-get"):
        return False
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not (shutil.which("sudo") and _succeeds(*sudo, "true")):
        return False
    print(f"Installing {' '.join(packages)} with apt-get…", flush=True)
    apt = (*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300")
    _succeeds(*apt, "update")
    return _succeeds(*apt, "install", "-y", *packages)


def _succeeds(*command: str, timeout: float | None = None) -> bool:
    try:
        return subprocess.run(command, capture_output=True, timeout=timeout, check=False).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def _playwright_has_one() -> bool:
    launch = "from playwright.sync_api import sync_playwright as s\nwith s() as p: p.chromium.launch().close()"
    return _succeeds(sys.executable, "-c", launch, timeout=120)


def ensure() -> None:
    if installed() or _playwright_has_one():
        return
    print("No Chromium or Chrome was found; trying Playwright's download…", flush=True)
    if _succeeds(sys.executable, "-m", "playwright", "install", "chromium", timeout=600) and _playwright_has_one():
        return
    if apt_install("chromium") and installed():
        return
    command = "sudo apt-get install chromium"
    if not shutil.which("apt-get"):
        command = f'"{sys.executable}" -m playwright install --with-deps chromium'
    raise SetupError(f"The browser tests need Chromium. Run this, then try again:\n\n    {command}\n")


if __name__ == "__main__":
    try:
        ensure()
    except SetupError as error:
        sys.exit(str(error))
