"""What the single and the vector environment share: spaces, tasks, and a step as a value."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray
from PIL import Image

from sightgym.core.actions import Call
from sightgym.core.blocking import wait_for
from sightgym.core.environment import AnyEnvironment, Environment
from sightgym.core.episode import Episode
from sightgym.core.tasks import Task
from sightgym.errors import UsageError
from sightgym.gym.actions import actions_of
from sightgym.gym.choosing import chosen_task
from sightgym.gym.parameters import LONGEST_TEXT
from sightgym.gym.spaces import AnyText
from sightgym.registry import environment_type, for_training

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 2}
FOR_CHAT = ("system_prompt", "tool_format", "dialect", "max_images", "use_thinking")
ENDLESS = 10_000_000


@dataclass(frozen=True)
class Moment:
    """Where an episode stands. A step makes a new one, so a step that fails changes nothing."""

    episode: Episode
    png: bytes
    earned: float = 0
    """The sum of the rewards so far."""
    reward: float = 0

    @property
    def pixels(self) -> NDArray[np.uint8]:
        return np.asarray(Image.open(io.BytesIO(self.png)).convert("RGB"))

    @property
    def facts(self) -> dict[str, Any]:
        """The observation, but for its picture."""
        episode = self.episode
        return {
            "prompt": episode.task.prompt,
            "message": episode.replies[-1][-1].message if episode.replies else "",
            "turns_left": np.array([episode.task.budget - episode.turns_spent]),
        }

    @property
    def info(self) -> dict[str, Any]:
        episode, task = self.episode, self.episode.task
        info = {"task_id": task.id, "family": task.family, "difficulty": task.difficulty}
        if episode.replies:
            info["refused"] = episode.replies[-1][-1].refused
        if episode.done:
            score = episode.score()
            info.update(ended=episode.ended, is_success=score.success, why=score.why)
            info.update(metrics=dict(score.metrics))
        return info


class Game:
    def __init__(
        self,
        environment_id: str,
        render_mode: str | None = None,
        picture_only: bool = False,
        tools: Sequence[str] | None = None,
        **arguments: Any,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise UsageError(f"render_mode must be rgb_array or None, not {render_mode!r}.")
        self.render_mode, self.picture_only = render_mode, picture_only
        self.environment = environment = _load(environment_id, arguments)
        self.actions = actions_of(environment, tools)
        screen = environment.screen
        # With nothing to point at, only a picture tells its size.
        self.shape = (
            (screen.height, screen.width, 3)
            if screen
            else wait_for(self.begin(environment.tasks[0])).pixels.shape
        )

    def observation_space(self) -> Space[Any]:
        picture = spaces.Box(0, 255, self.shape, np.uint8)
        parts: dict[str, Space[Any]] = {
            "picture": picture,
            "prompt": AnyText(LONGEST_TEXT),
            "message": AnyText(LONGEST_TEXT),
            "turns_left": spaces.Box(0, 10_000, (1,), np.int64),
        }
        return picture if self.picture_only else spaces.Dict(parts)

    def observe(self, moment: Moment) -> Any:
        (picture,) = self.pixels([moment])
        return picture if self.picture_only else {"picture": picture, **moment.facts}

    def observe_all(self, moments: Sequence[Moment]) -> Any:
        """As Gymnasium batches observations."""
        if self.picture_only:
            return self.pixels(moments)
        facts = [moment.facts for moment in moments]
        columns = {name: tuple(each[name] for each in facts) for name in facts[0]}
        turns_left = np.stack(columns["turns_left"])
        return {"picture": self.pixels(moments), **columns, "turns_left": turns_left}

    def pixels(self, moments: Sequence[Moment]) -> NDArray[np.uint8]:
        pictures = [moment.pixels for moment in moments]
        for shape in {each.shape for each in pictures} - {self.shape}:
            raise UsageError(f"Gymnasium needs every picture as {self.shape}, not {shape}.")
        return np.stack(pictures)

    def solution(self, moment: Moment) -> Any:
        return self.actions.action(moment.episode.solution()[0])

    def choose(self, chance: np.random.Generator, named: Any = None) -> Task:
        count = len(self.environment.tasks)
        return chosen_task(self.environment, chance.integers(count) if named is None else named)

    async def begin(self, task: Task) -> Moment:
        episode = await self.environment.start(task)
        return Moment(episode, await _picture(episode))

    async def step(self, moment: Moment, call: Call) -> Moment:
        episode = moment.episode.fork()
        await episode.play([call])
        score = episode.score().reward
        return Moment(episode, await _picture(episode), score, score - moment.earned)


async def _picture(episode: Episode) -> bytes:
    png = await episode.picture()
    assert png, "An environment that has pictures must have one at every step."
    return png


def _load(environment_id: str, arguments: Mapping[str, Any]) -> AnyEnvironment:
    kind = environment_type(environment_id)
    if not issubclass(kind, Environment):
        raise UsageError(f"{kind.id} is a mix, with no one action space. Make each member.")
    if for_chat := [name for name in FOR_CHAT if name in arguments]:
        raise UsageError(f"{kind.id}: {for_chat[0]} would do nothing: Gymnasium has no chat.")
    chosen = for_training(environment_id, arguments)
    unloaded = kind.from_arguments(chosen)
    if not unloaded.has_pictures:
        raise UsageError(f"{kind.id} has no pictures. Use sightgym.make for it.")
    # Tasks are built when asked for, so a learner need seldom see one twice.
    endless = unloaded.options.is_generated and unloaded.split == "train"
    return kind.load({"num_examples": ENDLESS, **chosen} if endless else chosen)
