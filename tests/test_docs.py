import re
import subprocess
import sys

import pytest

from benchmarks.frameworks import ROOT
from sightgym.registry import FOLDERS, environment_type

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGE_OF = dict(zip(FOLDERS, ("geometry.md", "aim-labs.md", "2048.md", "ascii-tree.md")))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_blocks_run_and_links_lead_somewhere(page, tmp_path):
    text = page.read_text()
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        subprocess.run([sys.executable, "-c", block], check=True, cwd=tmp_path)
    links = re.findall(r"\]\((?!https:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("environment_id", FOLDERS)
def test_every_argument_is_documented(environment_id):
    text = "".join(
        (ROOT / "docs" / name).read_text() for name in ("arguments.md", PAGE_OF[environment_id])
    )
    arguments = environment_type(environment_id).options_type.model_fields
    assert [name for name in arguments if f"`{name}`" not in text] == []
