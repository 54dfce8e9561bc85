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

# Each example's package, and the built site inside it.
APPS = {"todomvc": ("todomvc@0.1.1", "examples/vue"), "svgedit": ("svgedit@7.4.2", "dist/editor")}


def unpacked(name, folder):
    package, site = APPS[name]
    command = ["npm", "pack", "--silent", "--ignore-scripts", package]
    archive = subprocess.check_output(command, cwd=folder, text=True).strip()
    shutil.unpack_archive(folder / archive, folder / name, filter="data")
    shutil.copy(ROOT / "examples" / "apps" / name / "task.js", folder / name / "package" / site)
    return folder / name / "package" / site


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for name in APPS:
            arguments = json.dumps({"folder": str(unpacked(name, Path(temporary)))})
            program = Path(sys.executable).with_name("sightgym")
            print(name, flush=True)
            subprocess.run([program, "check", "browser-task", "-a", arguments], check=True)
