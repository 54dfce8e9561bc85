"""Frozen suites. Each is a file beside this one: a mix, and a hash of each of its members."""

import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from sightgym.core.environment import AnyEnvironment
from sightgym.core.options import FOR_GENERATED_TASKS
from sightgym.errors import UsageError
from sightgym.suite.options import Member, SuiteOptions

FOLDER = Path(__file__).parent
DIGITS = 4  # the last ones depend on the platform


class Part(Member):
    weight: int
    """How many tasks it gives."""
    hash: str


class Frozen(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: str
    release: str
    seed: int
    parts: list[Part]

    @classmethod
    def named(cls, name: str) -> Self:
        files = {file.stem: file for file in sorted(FOLDER.glob("*.json"))}
        if name not in files:
            raise UsageError(f"suite: {name!r} is not one of {', '.join(files)}.")
        return cls.model_validate_json(files[name].read_bytes())

    @property
    def options(self) -> SuiteOptions:
        """The mix that it stands for."""
        count = sum(part.weight for part in self.parts)
        return SuiteOptions(mix=list(self.parts), seed=self.seed, num_examples=count)

    def check(self, members: list[AnyEnvironment]) -> None:
        pairs = zip(self.parts, members)
        if changed := [part.id for part, member in pairs if hash_of(member, part) != part.hash]:
            raise UsageError(
                f"{self.name} was frozen in sightgym {self.release}. In this installation of "
                f"{version('sightgym')}, {' and '.join(changed)} would not play as then, so the "
                "scores could not be compared. Install that release as it was published."
            )


def hash_of(environment: AnyEnvironment, part: Part) -> str:
    """Of all that needs no browser. The version stands for the pictures and the rubric."""
    return digest(
        {
            "version": environment.version,
            "options": environment.options.model_dump(
                mode="json", exclude={"num_examples", *FOR_GENERATED_TASKS}
            ),
            "instructions": [environment.instructions(), environment.addendum()],
            "tools": [tool.offered(environment.screen) for tool in environment.tools],
            "replies": vars(environment.reply_format),
            "weights": environment.weights,
            "tasks": [task.model_dump(mode="json") for task in environment.tasks[: part.weight]],
        }
    )


def digest(value: Any) -> str:
    rounded = json.loads(json.dumps(value), parse_float=lambda text: round(float(text), DIGITS) + 0)
    return hashlib.sha256(json.dumps(rounded, sort_keys=True).encode()).hexdigest()[:16]
