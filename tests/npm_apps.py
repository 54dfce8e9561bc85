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

PACKAGE = "todomvc@0.1.1"
FRAMEWORKS = ("vue", "react")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        command = ["npm", "pack", "--silent", "--ignore-scripts", PACKAGE]
        archive = subprocess.check_output(command, cwd=temporary, text=True).strip()
        shutil.unpack_archive(Path(temporary, archive), temporary, filter="data")
        for framework in FRAMEWORKS:
            site = Path(temporary, "package", "examples", framework)
            shutil.copy(ROOT / "examples" / "todomvc" / "task.js", site)
            program = Path(sys.executable).with_name("sightgym")
            arguments = json.dumps({"folder": str(site)})
            print(framework, flush=True)
            subprocess.run([program, "check", "browser-task", "-a", arguments], check=True)
