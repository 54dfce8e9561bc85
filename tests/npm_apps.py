"""Runs real apps from npm, unmodified, as browser-task folders.

Usage: python -m tests.npm_apps
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.frameworks import ROOT

# The package of each example's task.js, and the built sites inside it.
APPS = {
    "todomvc": ("todomvc@0.1.1", ("examples/vue", "examples/react")),
    "svgedit": ("svgedit@7.4.2", ("dist/editor",)),
}

if __name__ == "__main__":
    for example, (package, sites) in APPS.items():
        with tempfile.TemporaryDirectory() as temporary:
            command = ["npm", "pack", "--silent", "--ignore-scripts", package]
            archive = subprocess.check_output(command, cwd=temporary, text=True).strip()
            shutil.unpack_archive(Path(temporary, archive), temporary, filter="data")
            for site in sites:
                folder = Path(temporary, "package", site)
                shutil.copy(ROOT / "examples" / example / "task.js", folder)
                program = Path(sys.executable).with_name("sightgym")
                arguments = json.dumps({"folder": str(folder)})
                print(package, site, flush=True)
                subprocess.run([program, "check", "browser-task", "-a", arguments], check=True)
