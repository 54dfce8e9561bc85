"""A learner that gets everything the model is sent except the pictures.

Whatever it can predict of an answer, a model could learn without looking.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from sightgym.audit.luck import chance_of
from sightgym.chat.writing import system_prompt, tool_schemas
from sightgym.core.actions import Call
from sightgym.core.environment import AnyEnvironment
from sightgym.core.episode import Episode
from sightgym.core.tools import Tool

WORD = re.compile(r"\d+(?:\.\d+)?|\w+")
PROBED_TASKS = 30


@dataclass(frozen=True)
class Lesson:
    """One task. Its clues are what its text shows, and its secrets are the parts of its answer."""

    clues: Mapping[str, Hashable]
    secrets: Mapping[str, Hashable]
    solution: Sequence[Call]

    @classmethod
    async def of(
        cls,
        environment: AnyEnvironment,
        start: Episode,
        solved: Episode,
        probes: Sequence[type[Tool]],
    ) -> Self:
        solution = [Call.of(each.tool or "", **each.arguments) for each in solved.actions]
        secrets = environment.secrets(start.task)
        if secrets is None:
            secrets = dict(_parts_of_first_call(solved))
        return cls(await _clues(start, probes), secrets, solution)


@dataclass(frozen=True)
class Prediction:
    """How well one clue foretold one secret, on test tasks."""

    family: str
    secret: str
    clue: str
    accuracy: float
    base_rate: float
    chance: float
    """That of being right so often at the base rate."""

    def __str__(self) -> str:
        return (
            f'in {self.family}, {self.clue} tells "{self.secret}" for {self.accuracy:.0%} of '
            f"tasks, against a base rate of {self.base_rate:.0%}"
        )


def predictions(family: str, train: Sequence[Lesson], test: Sequence[Lesson]) -> list[Prediction]:
    """For each secret: how the clue that tells most of it on train does on test."""
    clues = sorted({clue for lesson in train for clue in lesson.clues})
    found = []
    for secret in dict.fromkeys(name for lesson in train for name in lesson.secrets):
        clue = max(clues, key=lambda clue: _Rule(clue, secret, train).merit)
        rule = _Rule(clue, secret, train)
        truths = [lesson.secrets.get(secret) for lesson in test]
        right = sum(rule.predict(lesson) == truth for lesson, truth in zip(test, truths))
        base_rate = max(Counter(truths).values()) / len(test)
        chance = chance_of(right, len(test), base_rate)
        found.append(Prediction(family, secret, clue, right / len(test), base_rate, chance))
    return found


def most_alike(lesson: Lesson, train: Sequence[Lesson]) -> Lesson:
    return max(train, key=lambda other: len(other.clues.items() & lesson.clues.items()))


class _Rule:
    """For each value of one clue, the secret's commonest value."""

    def __init__(self, clue: str, secret: str, train: Sequence[Lesson]) -> None:
        self._clue = clue
        self._overall = Counter(lesson.secrets.get(secret) for lesson in train)
        self._seen: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
        for lesson in train:
            self._seen[lesson.clues.get(clue)][lesson.secrets.get(secret)] += 1
        # A value seen once is always "right", so each value's first lesson earns nothing.
        self.merit = sum(max(counts.values()) - 1 for counts in self._seen.values())

    def predict(self, lesson: Lesson) -> Hashable:
        return self._seen.get(lesson.clues.get(self._clue), self._overall).most_common(1)[0][0]


async def refusing_tools(environment: AnyEnvironment) -> list[type[Tool]]:
    """Those whose example is refused on some early task. A page is slow to try the rest on."""
    refusing = set()
    for task in environment.source.tasks("train")[:PROBED_TASKS]:
        start = await environment.start(task)
        refusing |= {tool for tool in environment.tools if await _refusal(start, tool)}
    return [tool for tool in environment.tools if tool in refusing]


async def _refusal(start: Episode, tool: type[Tool]) -> str:
    action = await start.fork().act(tool.NAME, **tool.example(start.environment.screen))
    return action.message if action.refused else ""


async def _clues(start: Episode, probes: Sequence[type[Tool]]) -> dict[str, Hashable]:
    environment, task = start.environment, start.task
    refusals = [await _refusal(start, tool) for tool in probes]
    clues: dict[str, Hashable] = {
        "the budget": task.budget,
        "the instructions": system_prompt(environment),
        "the tool list": json.dumps(tool_schemas(environment)),
        "the prompt's length": len(task.prompt.split()),
        **{f"refusing {tool.NAME}": text for tool, text in zip(probes, refusals)},
    }
    text = " ".join([task.prompt, environment.caption(task, 0), *refusals])
    words = ["the start", *WORD.findall(text.lower())]
    seen = Counter[str]()
    for before, word in pairwise(words):
        seen[before] += 1
        clues[f'the word "{word}"'] = True
        clues[f'what follows "{before}" (use {seen[before]})'] = word
    return clues


def _parts_of_first_call(solved: Episode) -> Iterator[tuple[str, Hashable]]:
    """Roughly where it points, and its values that the prompt does not spell out."""
    environment, actions = solved.environment, solved.actions
    action = next((each for each in actions if each.arguments), actions[0])
    tool, screen = environment.tool_named[action.tool or ""], environment.screen
    if not action.arguments:
        yield "tool", action.tool
    for number, spot in enumerate(tool.spots(action.arguments)[:2], 1):
        assert screen
        column, row = screen.ninth(*screen.to_pixels(*spot))
        yield from ((f"column of point {number}", column), (f"row of point {number}", row))
    for each in tool.parameters():
        value = str(action.arguments.get(each.name))
        is_dictated = not each.choices and value in solved.task.prompt
        if each.kind not in ("x", "y", "point") and not is_dictated:
            yield each.name, value
