"""Bundles excalidraw.html with Excalidraw from npm when the Python package is built."""

import hashlib
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCES = ("package.json", "package-lock.json", "entry.js", "bundle.js")


class BundleExcalidraw(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        web, page = root / "web", root / "sightgym" / "geometry" / "page"
        digest = hashlib.sha256(b"".join((web / name).read_bytes() for name in SOURCES)).hexdigest()
        stamp = page / "sources.sha256"
        # An sdist carries a finished bundle, so building its wheel needs no Node.
        if not stamp.exists() or stamp.read_text() != digest:
            if not shutil.which("npm"):
                raise RuntimeError(
                    "Building sightgym from a checkout needs Node.js 18 or later, with npm, on "
                    "PATH. A built wheel or sdist installs without it."
                )
            install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--loglevel=error"]
            subprocess.run(install, cwd=web, check=True)
            subprocess.run(["node", "bundle.js", str(page)], cwd=web, check=True)
            stamp.write_text(digest)
        shutil.copyfile(root / "excalidraw.html", page / "index.html")
