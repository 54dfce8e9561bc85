"""Reads the results of classic and v1 `vf-eval`, one rollout at a time."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sightgym.core.conversation import Message
from sightgym.errors import UsageError

RESULT_FILES = ("results.jsonl", "traces.jsonl")


@dataclass(frozen=True)
class Rollout:
    info: dict[str, Any]
    reward: float
    metrics: dict[str, float]
    error: str | None
    messages: list[Message]
    """In order. Each assistant message is one that the model wrote."""


def find_results(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        if not path.exists():
            raise UsageError(f"There is no file or folder {path}.")
        found = sorted(each for name in RESULT_FILES for each in path.rglob(name))
        if path.is_dir() and not found:
            raise UsageError(
                f"{path} holds no {' or '.join(RESULT_FILES)}. Classic vf-eval needs -s."
            )
        files += found or [path]
    return files


def read_rollouts(file: Path) -> Iterator[Rollout | int]:
    """Each rollout, or the number of a line that cannot be read."""
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    row = json.loads(line)
                    rollouts = _from_v1(row) if "traces" in row else [_from_classic(row)]
                except (ValueError, KeyError, TypeError):
                    yield number
                else:
                    yield from rollouts


def _from_classic(row: dict[str, Any]) -> Rollout:
    error = row.get("error")
    return Rollout(
        info=dict(row["info"]),
        reward=row["reward"],
        metrics=row["metrics"],
        error=error and error["error_chain_repr"],
        messages=[*row["prompt"], *(row["completion"] or ())],
    )


def _from_v1(row: dict[str, Any]) -> list[Rollout]:
    def failure(record: dict[str, Any]) -> str | None:
        errors = record["errors"] or [{"type": "Error", "message": "no reason was recorded"}]
        return None if record["ok"] else f"{errors[-1]['type']}: {errors[-1]['message']}"

    return [
        Rollout(
            info=dict(trace["info"]),
            reward=sum(
                each["score"] * each["weight"] for each in trace["rewards"].values() if each
            ),
            metrics=trace["metrics"],
            error=failure(trace),
            # After history is pruned, earlier replies recur as nodes that were not sampled.
            messages=[
                node["message"]
                for node in trace["nodes"]
                if node["sampled"] or node["message"]["role"] != "assistant"
            ],
        )
        for trace in row["traces"]
    ] or [Rollout({}, 0, {}, failure(row), [])]
