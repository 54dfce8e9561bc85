"""Writes the report: index.html, a PNG for each picture, and a small script for each rollout."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader

from sightgym.chat.messages import text_of
from sightgym.errors import UsageError
from sightgym.outputs import replacing
from sightgym.report.comparison import comparisons
from sightgym.report.filmstrip import frames
from sightgym.report.results import DAMAGE, RESULT_FILES, Rollout, find_results, read_rollouts
from sightgym.report.reviewing import ReviewedEpisode, review_episode
from sightgym.report.runs import UNKNOWN, Group, RolloutInfo, Row, Run, Settings
from sightgym.report.wording import as_json, clipped, ending, line_numbers, sentence, shortened

INDEX = "index.html"
REPORT_NAMES = (INDEX, "pictures/", "rollouts/")
ROLLOUTS_PER_WORD_FILE = 500

TEMPLATES = Environment(
    loader=PackageLoader("sightgym.report", "page"), autoescape=True, trim_blocks=True
)
TEMPLATES.filters["as_json"] = as_json


def write_report(
    paths: Sequence[Path], output: Path, on_rollout: Callable[[], object] = lambda: None
) -> Path:
    files = find_results(paths)
    with replacing(output, REPORT_NAMES) as draft:
        fill_report(files, draft, on_rollout)
    return output / INDEX


def fill_report(
    files: Sequence[Path], output: Path, on_rollout: Callable[[], object] = lambda: None
) -> None:
    """Writes the report into a folder that holds none."""
    report = _Report(output, on_rollout)
    runs = [report.read(file, name) for file, name in zip(files, _names(files))]
    page = TEMPLATES.get_template(INDEX).render(
        runs=runs,
        comparisons=list(comparisons(runs)),
        rows=[vars(row) for row in report.rows],
        groups=[
            {"run": group.run, "model": group.settings.model, "label": clipped(group.label, 300)}
            for group in report.groups
        ],
        word_files=sorted({_word_file(row) for row in report.rows}),
    )
    (output / INDEX).write_text(page, encoding="utf-8", errors="replace")


class _Report:
    """Writes each rollout as it is read, and keeps only its row."""

    def __init__(self, folder: Path, on_rollout: Callable[[], object]) -> None:
        self.folder, self.on_rollout = folder, on_rollout
        self.rows: list[Row] = []
        self.groups: list[Group] = []
        for name in ("pictures", "rollouts"):
            (folder / name).mkdir()

    def read(self, file: Path, name: str) -> Run:
        run, problems = Run(name), defaultdict[str, list[int]](list)
        damaged = "Left out, as cut off or damaged"
        for rollout in read_rollouts(file):
            if isinstance(rollout, int):
                problems[damaged].append(rollout)
            elif not rollout.error and "environment" not in rollout.info:
                problems["Left out, as naming no sightgym environment"].append(rollout.line)
            else:
                try:
                    if problem := self._add(rollout, run):
                        shown = "Scored and shown, but with nothing drawn"
                        problems[f"{clipped(problem, 300)} {shown}"].append(rollout.line)
                except DAMAGE:
                    problems[damaged].append(rollout.line)
                self.on_rollout()
        run.groups = [group for group in run.groups if group.rows]
        if not run.groups:
            raise UsageError(f"{file} holds no results of a sightgym environment.")
        run.notices = [
            f"{what}: {line_numbers(at)} of {file.name}." for what, at in problems.items()
        ]
        return run

    def _add(self, rollout: Rollout, run: Run) -> str:
        """Returns why its episode could not be reviewed, if it could not."""
        info = RolloutInfo.model_validate(rollout.info)
        group = self._group(run, Settings.of(info, rollout.model))
        began = info.environment != UNKNOWN
        episode = review_episode(rollout.info.get("episode"), group) if began else ReviewedEpisode()
        strip = frames(rollout.messages, episode, info.last_picture, self.folder / "pictures")
        why = sentence(rollout.error or info.why)
        solved = rollout.metrics.get("success")
        row = Row(
            number=len(self.rows),
            group=group.number,
            environment=info.environment,
            task=info.task_id,
            family=info.family,
            difficulty=info.difficulty,
            outcome="error" if rollout.error else "success" if solved else "failure",
            reward=None if rollout.error else rollout.reward,
            replies=sum(not frame.is_end for frame in strip),
            why=clipped(why, 160),
        )
        observed = [each.observed for reply in episode.replies for each in reply if each.observed]
        details = {
            "why": shortened(why),
            "instructions": _first_text(rollout, "system"),
            "prompt": (_first_text(rollout, "user") or episode.prompt) if began else "",
            "ended": ending(info.ended),
            "observed": shortened(as_json(observed[-1])) if observed else "",
            "metrics": [(name, f"{round(each, 3):g}") for name, each in rollout.metrics.items()],
            "diff": episode.diff,
            "frames": [asdict(frame) for frame in strip],
        }
        words = "\n".join(frame.searched for frame in strip)
        self._append_call(f"rollouts/{row.number}.js", "showRollout", row, details)
        self._append_call(_word_file(row), "addWords", row, words)
        self.rows.append(row)
        group.rows.append(row)
        return episode.problem

    def _group(self, run: Run, settings: Settings) -> Group:
        for group in run.groups:
            if group.settings == settings:
                return group
        self.groups.append(Group(len(self.groups), run.name, settings))
        run.groups.append(self.groups[-1])
        return self.groups[-1]

    def _append_call(self, script: str, function: str, row: Row, data: Any) -> None:
        line = f"{function}({row.number}, {json.dumps(data)});\n"
        with (self.folder / script).open("a") as file:
            file.write(line)


def _word_file(row: Row) -> str:
    return f"rollouts/words-{row.number // ROLLOUTS_PER_WORD_FILE}.js"


def _first_text(rollout: Rollout, role: str) -> str:
    texts = (text_of(message) for message in rollout.messages if message["role"] == role)
    return shortened(next(texts, ""))


def _names(files: Sequence[Path]) -> list[str]:
    """The shortest paths that tell the runs apart."""
    whole = [file.resolve() for file in files]
    places = [file.parent if file.name in RESULT_FILES else file.with_suffix("") for file in whole]
    places = [file if places.count(place) > 1 else place for file, place in zip(whole, places)]
    common = os.path.commonpath([place.parent for place in places])
    return [str(place.relative_to(common)) for place in places]
