import re
import subprocess
import sys

import pytest

from benchmarks.frameworks import ROOT
from sightgym.registry import environment_types

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_blocks_run_and_links_lead_somewhere(page, tmp_path):
    text = page.read_text()
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        if "from trl import" not in block:  # tests/trl_steps.py runs those
            subprocess.run([sys.executable, "-c", block], check=True, cwd=tmp_path)
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / (name or page.name)
        assert target.exists() and (not anchor or anchor in anchors(target)), (name, anchor)


@pytest.mark.parametrize("kind", environment_types(), ids=lambda kind: kind.id)
def test_every_argument_is_documented(kind):
    """On its environment's page, which its id heads, or on a page that several share."""
    texts = {page.name: page.read_text() for page in PAGES}
    (own,) = [text for text in texts.values() if text.startswith(f"# {kind.id}\n")]
    text = own + texts["arguments.md"] + texts.get("computer-use.md", "")
    assert [name for name in kind.options_type.model_fields if f"`{name}`" not in text] == []
