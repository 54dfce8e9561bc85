"""Runs the test_integration.py at the top of the checkout."""

import runpy
from pathlib import Path

if __name__ == "__main__":
    runpy.run_path(
        str(Path(__file__).resolve().parents[2] / "test_integration.py"), run_name="__main__"
    )
