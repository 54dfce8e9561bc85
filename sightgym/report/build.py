"""Writes the report: index.html, a PNG for each picture, and a small script for each rollout."""

import json
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, PackageLoader

from sightgym.core.environment import Action
from sightgym.core.review import Review
from sightgym.errors import UsageError
from sightgym.registry import module_of, read_saved
from sightgym.report.filmstrip import frames
from sightgym.report.results import RESULT_FILES, Rollout, find_results, read_rollouts
from sightgym.report.runs import Row, Run, compare
from sightgym.report.scale import advise

MOST_AIMS = 3000  # per run; enough to judge a scale and to fill a scatter
SIGNATURE = '<meta name="generator" content="sightgym">'


def write_report(
    paths: Sequence[Path], output: Path, on_rollout: Callable[[], object] = lambda: None
) -> Path:
    files = find_results(paths)
    _prepare(output)
    runs: list[Run] = []
    for file, name in zip(files, _names(files)):
        run, unreadable = Run(name), []
        first_number = sum(len(each.rows) for each in runs)
        for rollout in read_rollouts(file):
            if isinstance(rollout, int):
                unreadable.append(rollout)
            else:
                _add(run, rollout, first_number + len(run.rows), output)
                on_rollout()
        if not any(row.outcome == "error" for row in run.rows) and not run.environment:
            raise UsageError(f"{file} holds no results of a sightgym environment.")
        if unreadable:
            lines = ", ".join(map(str, unreadable[:10])) + (" and more" if unreadable[10:] else "")
            run.notices.append(
                f"Line {lines} of {file.name} is cut off or damaged, and is left out."
            )
        if run.screen and (advice := advise(run.screen, run.aims)):
            run.notices.append(advice)
        runs.append(run)

    baselines = {run.environment: run for run in reversed(runs)}
    comparisons = [
        compare(baselines[run.environment], run)
        for run in runs
        if baselines[run.environment] is not run
    ]
    templates = Environment(loader=PackageLoader("sightgym.report", "page"), autoescape=True)
    rows = [asdict(row) for run in runs for row in run.rows]
    index = output / "index.html"
    page = templates.get_template("index.html").render(
        runs=runs, comparisons=comparisons, rows=rows
    )
    index.write_text(page, encoding="utf-8", errors="replace")
    return index


def _prepare(output: Path) -> None:
    """Replaces an earlier report, and nothing else."""
    index, folders = output / "index.html", [output / "pictures", output / "rollouts"]
    if index.exists() and SIGNATURE.encode() in index.read_bytes():
        for folder in folders:
            shutil.rmtree(folder, ignore_errors=True)
    elif clash := next((path for path in (index, *folders) if path.exists()), None):
        raise UsageError(f"{clash} exists and is not part of a report. Choose another --output.")
    for folder in folders:
        folder.mkdir(parents=True)
    index.write_text(f"{SIGNATURE}This report was not finished.")


def _names(files: Sequence[Path]) -> list[str]:
    """The shortest paths that tell the runs apart."""
    whole = [file.resolve() for file in files]
    places = [file.parent if file.name in RESULT_FILES else file.with_suffix("") for file in whole]
    common = os.path.commonpath([place.parent for place in places])
    return [str(place.relative_to(common)) for place in places]


def _add(run: Run, rollout: Rollout, number: int, output: Path) -> None:
    info, review, prompt = rollout.info, Review(), ""
    replies: Sequence[Sequence[Action]] = ()
    if "episode" in info:
        environment, saved = read_saved(info["episode"])
        task, replies = environment.task_type.model_validate(saved.task), saved.replies
        review = module_of(environment.id, "review").review(environment, task, replies)
        prompt = task.prompt
        run.environment, run.screen, run.changed_options = (
            environment.id,
            environment.screen,
            saved.options,
        )
        run.settings = {**info["options"], "version": saved.version}
        run.aims += review.aims[: MOST_AIMS - len(run.aims)]
    solved = rollout.metrics.get("success")
    row = Row(
        number=number,
        run=run.name,
        task=info.get("task_id", "unknown"),
        family=info.get("family", "unknown"),
        difficulty=info.get("difficulty", "unknown"),
        outcome="error" if rollout.error else "success" if solved else "failure",
        reward=None if rollout.error else rollout.reward,
        turns=len(replies),
        why=(rollout.error or info.get("why", ""))[:200],
    )
    run.rows.append(row)
    details = {
        "prompt": prompt,
        "ended": info.get("ended"),
        "why": rollout.error or row.why,
        "metrics": rollout.metrics,
        "diff": review.diff,
        "frames": frames(rollout.messages, replies, review, output / "pictures"),
    }
    # A page opened from disk may load scripts, though it may not fetch.
    script = f"showRollout({number}, JSON.parse({json.dumps(json.dumps(details))}));"
    (output / "rollouts" / f"{number}.js").write_text(script)
