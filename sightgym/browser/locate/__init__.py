"""Finds a Chromium."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from sightgym.errors import InfrastructureError

HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
FULL_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PLAYWRIGHTS_SHELLS = ("chromium_headless_shell-*/*/*headless[-_]shell",)
PLAYWRIGHTS_BROWSERS = ("chromium-*/*/chrome", "chromium-*/*/*.app/Contents/MacOS/*")


def find_chromium(headless: bool = True) -> str:
    """SIGHTGYM_CHROMIUM, else a headless shell, else a full browser: on PATH, or Playwright's."""
    if chosen := os.environ.get("SIGHTGYM_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise InfrastructureError(f"SIGHTGYM_CHROMIUM is {chosen!r}, which is not a program.")
    shells = (*HEADLESS_SHELLS, *_playwrights(PLAYWRIGHTS_SHELLS)) if headless else ()
    for name in (*shells, *FULL_BROWSERS, *_playwrights(PLAYWRIGHTS_BROWSERS)):
        if (found := shutil.which(name)) and not _is_snap(Path(found)):
            return found
    package = "chromium-headless-shell" if headless else "chromium"
    raise InfrastructureError(
        f"No Chromium found. Install one with `{sys.executable} -m playwright install --with-deps "
        f"chromium` (on Debian: `apt-get install {package}`), or set SIGHTGYM_CHROMIUM."
    )


def _playwrights(patterns: tuple[str, ...]) -> Iterator[str]:
    """The browsers that `playwright install` has fetched, newest first."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else os.environ.get("XDG_CACHE_HOME")
    folder = os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or f"{usual or '~/.cache'}/ms-playwright"
    for pattern in patterns:
        yield from sorted(map(str, Path(folder).expanduser().glob(pattern)), reverse=True)


def _is_snap(program: Path) -> bool:
    """Ubuntu's Chromium is a stub that asks for a snap, and a snap cannot read our files."""
    with program.open("rb") as file:
        return program.resolve().name == "snap" or b"/snap/bin/" in file.read(4096)
