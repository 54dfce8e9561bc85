"""Many episodes at once, on one browser. It gives what SyncVectorEnv would."""

from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array, iterate

from sightgym.core.actions import Call
from sightgym.core.blocking import wait_for_all
from sightgym.core.episode import Episode
from sightgym.errors import UsageError
from sightgym.gym.choosing import read_options
from sightgym.gym.game import METADATA, Game, Moment


class GymVectorEnv(VectorEnv[Any, Any, Any]):
    def __init__(
        self,
        environment_id: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **arguments: Any,
    ) -> None:
        for name, count in {"num_envs": num_envs, "max_episode_steps": max_episode_steps}.items():
            if count is not None and not (isinstance(count, Integral) and count > 0):
                raise UsageError(f"{name} must be a whole number above 0, not {count!r}.")
        self._game = game = Game(environment_id, **arguments)
        self._mode, self._most_steps = AutoresetMode(autoreset_mode), max_episode_steps
        self._chances = [seeding.np_random()[0] for _ in range(num_envs)]
        self._moments: list[Moment] = []
        self.environment, self.tools = game.environment, game.actions.tools
        self.num_envs, self.render_mode = num_envs, game.render_mode
        self.metadata = {**METADATA, "autoreset_mode": self._mode}
        self.single_observation_space = game.observation_space()
        self.single_action_space = game.actions.space
        self.action_space = batch_space(self.single_action_space, num_envs)

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """Made when asked for: it takes four bytes for each byte of a batch of pictures."""
        return batch_space(self.single_observation_space, self.num_envs)

    @property
    def episodes(self) -> list[Episode]:
        """Copies of the episodes as they stand."""
        return [moment.episode.fork() for moment in self._current]

    def solutions(self) -> Any:
        """The reference solver's next actions. That of an episode which has ended is not read."""
        space, solve = self.single_action_space, self._game.solution
        actions = [space.sample() if each.episode.done else solve(each) for each in self._current]
        batch: Any = create_empty_array(space, self.num_envs)
        return concatenate(space, actions, batch)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        chosen = read_options(options, ["task", "reset_mask"])
        if isinstance(seed, Integral):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        seeds, named = self._each("seed", seed), self._each("task", chosen.get("task"))
        places = np.flatnonzero(self._each("reset_mask", chosen.get("reset_mask", True))).tolist()
        moments = dict(enumerate(self._current if len(places) < self.num_envs else []))
        for at in places:
            if seeds[at] is not None:
                self._chances[at] = seeding.np_random(int(seeds[at]))[0]
        moments |= zip(places, wait_for_all(self._begin(at, named[at]) for at in places))
        self._moments, infos = list(moments.values()), dict[str, Any]()
        for at in places:
            self._add_info(infos, moments[at].info, at)
        return self._game.observe_all(self._moments), infos

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        before, actions = self._current, list(iterate(self.action_space, actions))
        if len(actions) != self.num_envs:
            raise UsageError(f"There are {len(actions)} actions for {self.num_envs} episodes.")
        if self._mode is AutoresetMode.DISABLED and any(map(self._is_over, before)):
            raise ResetNeeded('An episode has ended. Reset it, with options={"reset_mask": ...}.')
        calls = [
            None if self._is_over(moment) else self._game.actions.call(action)
            for moment, action in zip(before, actions)
        ]
        steps = wait_for_all(self._step(at, call) for at, call in enumerate(calls))
        played, self._moments = [last for last, _ in steps], [current for _, current in steps]
        infos: dict[str, Any] = {}
        for at, (last, current) in enumerate(steps):
            if last is not current:
                final = {"final_obs": self._game.observe(last), "final_info": last.info}
                self._add_info(infos, final, at)
            self._add_info(infos, current.info, at)
        return (
            self._game.observe_all(self._moments),
            np.array([moment.reward for moment in played], np.float64),
            np.array([moment.episode.done for moment in played]),
            np.array([self._is_cut_short(moment) for moment in played]),
            infos,
        )

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._game.pixels(self._current)) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        self._moments = []

    async def _begin(self, at: int, named: Any = None) -> Moment:
        return await self._game.begin(self._game.choose(self._chances[at], named))

    async def _step(self, at: int, call: Call | None) -> tuple[Moment, Moment]:
        """Where the step led, and where the next one starts."""
        played = await (self._game.step(self._moments[at], call) if call else self._begin(at))
        if self._mode is AutoresetMode.SAME_STEP and self._is_over(played):
            return played, await self._begin(at)
        return played, played

    def _is_cut_short(self, moment: Moment) -> bool:
        return moment.episode.turns_spent == self._most_steps

    def _is_over(self, moment: Moment) -> bool:
        return moment.episode.done or self._is_cut_short(moment)

    def _each(self, name: str, given: Any) -> Sequence[Any]:
        """One value for all episodes, or one for each."""
        if not isinstance(given, list | tuple | range | np.ndarray):
            return [given] * self.num_envs
        if len(given) != self.num_envs:
            raise UsageError(f"{name} has {len(given)} values for {self.num_envs} episodes.")
        return list(given)

    @property
    def _current(self) -> list[Moment]:
        if not self._moments:
            raise ResetNeeded("There are no episodes yet. Call reset for all of them.")
        return self._moments
