"""Writes the report: index.html, a PNG for each picture, and a small script for each rollout."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import count
from pathlib import Path

from jinja2 import Environment, PackageLoader

from sightgym.core.environment import Action
from sightgym.core.review import Review
from sightgym.errors import UsageError
from sightgym.outputs import replacing
from sightgym.registry import module_of, read_saved
from sightgym.report.filmstrip import frames
from sightgym.report.results import RESULT_FILES, Rollout, find_results, read_rollouts
from sightgym.report.runs import Row, Run, compare
from sightgym.report.scale import advise

MOST_AIMS = 3000  # per run; enough to judge a scale and to fill a scatter
INDEX = "index.html"
REPORT_NAMES = (INDEX, "pictures/", "rollouts/")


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
    for folder in ("pictures", "rollouts"):
        (output / folder).mkdir()
    runs: list[Run] = []
    numbers = count()
    for file, name in zip(files, _names(files)):
        groups: dict[str, Run] = {}
        unreadable = []
        for rollout in read_rollouts(file):
            if isinstance(rollout, int):
                unreadable.append(rollout)
            elif rollout.error or "environment" in rollout.info:
                said = [rollout.info.get(key) for key in ("environment", "version", "options")]
                run = groups.setdefault(json.dumps(said, sort_keys=True), Run(name))
                _add(run, rollout, next(numbers), output)
                on_rollout()
        if not groups:
            raise UsageError(f"{file} holds no results of a sightgym environment.")
        if unreadable:
            lines = ", ".join(map(str, unreadable[:10])) + (" and more" if unreadable[10:] else "")
            next(iter(groups.values())).notices.append(
                f"Line {lines} of {file.name} is cut off or damaged, and is left out."
            )
        for run in groups.values():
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
    page = templates.get_template("index.html").render(
        runs=runs, comparisons=comparisons, rows=rows
    )
    (output / INDEX).write_text(page, encoding="utf-8", errors="replace")


def _names(files: Sequence[Path]) -> list[str]:
    """The shortest paths that tell the runs apart."""
    whole = [file.resolve() for file in files]
    places = [file.parent if file.name in RESULT_FILES else file.with_suffix("") for file in whole]
    common = os.path.commonpath([place.parent for place in places])
    return [str(place.relative_to(common)) for place in places]


def _add(run: Run, rollout: Rollout, number: int, output: Path) -> None:
    info, review, prompt = rollout.info, Review(), ""
    replies: Sequence[Sequence[Action]] = ()
    if "environment" in info:
        run.environment = info["environment"]
        run.settings = {**info.get("options", {}), "version": info.get("version")}
        try:
            environment, saved = read_saved(info["episode"])
            task, replies = environment.task_type.model_validate(saved.task), saved.replies
            review = module_of(environment.id, "review").review(environment, task, replies)
        except (ValueError, LookupError) as error:
            run.notices.append(f"Nothing is drawn over {info.get('task_id')}. {error}")
        else:
            prompt, run.screen, run.changed_options = task.prompt, environment.screen, saved.options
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
