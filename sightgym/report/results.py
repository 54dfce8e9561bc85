"""Reads the results of classic and v1 `vf-eval`, one rollout at a time."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, FiniteFloat

from sightgym.errors import UsageError

RESULT_FILES = ("results.jsonl", "traces.jsonl")
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What reading raises when a row is not as verifiers and sightgym write it."""


class Rollout(BaseModel):
    line: int
    model: str
    info: dict[str, Any]
    reward: FiniteFloat
    metrics: dict[str, float]
    error: str | None
    messages: list[dict[str, Any]]
    """In order. Each assistant message is one that the model wrote."""


def find_results(paths: Sequence[Path]) -> list[Path]:
    """Each file once, however often it is named."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UsageError(f"There is no file or folder {path}.")
        found = sorted(each for name in RESULT_FILES for each in path.rglob(name))
        if path.is_dir() and not found:
            raise UsageError(
                f"{path} holds no {' or '.join(RESULT_FILES)}. Classic vf-eval needs -s."
            )
        for file in found or [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_rollouts(file: Path) -> Iterator[Rollout | int]:
    """Each rollout, or the number of a line that cannot be read."""
    model = _classic_model(file)
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    row = json.loads(line)
                    is_v1 = "traces" in row
                    rollouts = _from_v1(row, number) if is_v1 else [_classic(row, number, model)]
                except DAMAGE:
                    yield number
                else:
                    yield from rollouts


def _classic_model(file: Path) -> str:
    if file.name == "results.jsonl":
        with suppress(OSError, *DAMAGE):
            return str(json.loads(file.with_name("metadata.json").read_bytes())["model"])
    return ""


def _classic(row: dict[str, Any], line: int, model: str) -> Rollout:
    error = row.get("error")
    return Rollout(
        line=line,
        model=model,
        info=row["info"] or {},
        reward=0 if error else row["reward"],
        metrics=_recorded(row["metrics"]),
        error=error and error["error_chain_repr"],
        messages=[*(row["prompt"] or ()), *(row["completion"] or ())],
    )


def _from_v1(row: dict[str, Any], line: int) -> list[Rollout]:
    def failure(record: dict[str, Any]) -> str | None:
        errors = record["errors"] or [{"type": "Error", "message": "no reason was recorded"}]
        return None if record["ok"] else f"{errors[-1]['type']}: {errors[-1]['message']}"

    return [
        Rollout(
            line=line,
            model=trace.get("agent", {}).get("config", {}).get("model") or "",
            info=trace["info"] or {},
            reward=sum(
                each["score"] * each["weight"] for each in _recorded(trace["rewards"]).values()
            ),
            metrics=_recorded(trace["metrics"]),
            error=failure(trace),
            # After history is pruned, earlier replies recur as nodes that were not sampled.
            messages=[
                node["message"]
                for node in trace["nodes"]
                if node["sampled"] or node["message"]["role"] != "assistant"
            ],
        )
        for trace in row["traces"]
    ] or [
        Rollout(line=line, model="", info={}, reward=0, metrics={}, error=failure(row), messages=[])
    ]


def _recorded(values: dict[str, Any] | None) -> dict[str, Any]:
    return {name: value for name, value in (values or {}).items() if value is not None}
