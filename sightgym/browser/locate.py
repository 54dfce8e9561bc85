"""Finds a Chromium. Run as a module, it prints the path or fails."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from sightgym.errors import InfrastructureError

HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
FULL_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium(playwrights_own: str, headless: bool = True) -> str:
    """SIGHTGYM_CHROMIUM, else PATH with the headless shell first, else Playwright's own."""
    if chosen := os.environ.get("SIGHTGYM_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise InfrastructureError(f"SIGHTGYM_CHROMIUM is {chosen!r}, which is not a program.")
    for name in (*HEADLESS_SHELLS, *FULL_BROWSERS) if headless else FULL_BROWSERS:
        if found := shutil.which(name):
            return found
    if Path(playwrights_own).exists():
        return playwrights_own
    package = "chromium-headless-shell" if headless else "chromium"
    raise InfrastructureError(
        f"No Chromium found. Install one with `{sys.executable} -m playwright install --with-deps "
        f"chromium` (on Debian: `apt-get install {package}`), or set SIGHTGYM_CHROMIUM."
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        print(find_chromium(playwright.chromium.executable_path))
