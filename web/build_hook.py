"""Builds the third-party web code and fonts from npm when the Python package is built.

Each script in web/bundles is run from web/, and writes one folder of the package.
"""

import hashlib
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildBundles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        web, package = root / "web", root / "sightgym"
        bundles = sorted(web.glob("bundles/*.js"))
        sources = [*sorted(web.glob("*.js*")), *bundles]
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
        stamp = package / "browser" / "fonts" / "sources.sha256"
        # An sdist carries the finished bundles, so building its wheel needs no Node.
        if not stamp.exists() or stamp.read_text() != digest:
            if not shutil.which("npm"):
                raise RuntimeError(
                    "Building sightgym from a checkout needs Node.js 18 or later, with npm, on "
                    "PATH. A built wheel or sdist installs without it."
                )
            install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--loglevel=error"]
            subprocess.run(install, cwd=web, check=True)
            for bundle in bundles:
                subprocess.run(["node", bundle], cwd=web, check=True)
            stamp.write_text(digest)
        shutil.copyfile(root / "excalidraw.html", package / "geometry" / "page" / "index.html")
