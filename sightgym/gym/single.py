"""One episode at a time."""

from typing import Any

import gymnasium
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle

from sightgym.core.actions import Call
from sightgym.core.blocking import wait_for
from sightgym.core.episode import Episode
from sightgym.gym.choosing import read_options
from sightgym.gym.game import METADATA, Game, Moment


class GymEnv(gymnasium.Env[Any, Any], EzPickle):
    """Running out of turns terminates it: the budget is part of the task, and is observed."""

    metadata = METADATA

    def __init__(self, environment_id: str, **arguments: Any) -> None:
        EzPickle.__init__(self, environment_id, **arguments)
        self._game = game = Game(environment_id, **arguments)
        self._moment: Moment | None = None
        self.environment, self.tools = game.environment, game.actions.tools
        self.observation_space, self.action_space = game.observation_space(), game.actions.space
        self.render_mode = game.render_mode

    @property
    def episode(self) -> Episode:
        """A copy of the episode as it stands, to save, score or search from."""
        return self._current.episode.fork()

    def action(self, tool: str, /, **arguments: Any) -> Any:
        """The member of the action space that makes this call."""
        return self._game.actions.action(Call.of(tool, **arguments))

    def solution(self) -> Any:
        """The reference solver's next action."""
        return self._game.solution(self._current)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        task = self._game.choose(self.np_random, read_options(options, ["task"]).get("task"))
        self._moment = moment = wait_for(self._game.begin(task))
        return self._game.observe(moment), moment.info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._current.episode.done:
            raise ResetNeeded("The episode has ended. Call reset.")
        call = self._game.actions.call(action)
        self._moment = moment = wait_for(self._game.step(self._current, call))
        return self._game.observe(moment), moment.reward, moment.episode.done, False, moment.info

    def render(self) -> Any:
        return self._game.pixels([self._current])[0] if self.render_mode else None

    def close(self) -> None:
        """Frees its page. The browser belongs to the process, and ends with it."""
        self._moment = None

    @property
    def _current(self) -> Moment:
        if self._moment is None:
            raise ResetNeeded("There is no episode yet. Call reset.")
        return self._moment
