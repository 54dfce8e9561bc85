"""Episodes that version 1 of the editor saved. Never regenerate tests/editor_version_1.jsonl."""

import json
from pathlib import Path

import sightgym
from sightgym.report.build import write_report
from tests.reports import like, stored_rows, write_rows

# One uses search, and one builds in swimlanes. Today's tasks have neither.
SAVED = Path(__file__).with_name("editor_version_1.jsonl").read_text().splitlines()


async def test_they_are_restored_and_still_win_when_played_again():
    for text in SAVED:
        episode = await sightgym.restore(text)
        assert episode.task.prompt == json.loads(text)["task"]["prompt"]
        assert episode.score().reward == 1
        assert episode.environment.judge(episode.task, episode.state, episode.actions).success


def test_they_show_in_a_report(tmp_path):
    row, rows = stored_rows()[0], []
    for text in SAVED:
        saved = json.loads(text)
        stated = {name: saved[name] for name in ("environment", "version", "options")}
        rows.append(like(row, 1, **stated, task_id=saved["task"]["id"], episode=text))
    results = write_rows(tmp_path / "results.jsonl", rows)
    page = write_report([results], tmp_path / "report").read_text()
    assert all(row["info"]["task_id"] in page for row in rows)
    assert 'class="notice"' not in page
