"""An episode: a task, the turns spent on it, and the state that they lead to."""

import copy
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sightgym.core.environment import Action, AnyEnvironment, Step
from sightgym.core.replies import Call, Fault
from sightgym.core.tasks import Value
from sightgym.core.tools import Arguments, Tool, match_name
from sightgym.errors import Refusal, UsageError

NO_CALL = Call(fault="no_call", problem="Your reply had no tool call.")


@dataclass(frozen=True)
class Score:
    reward: float
    success: bool
    metrics: dict[str, float]
    why: str
    """What fell short, if anything."""


@dataclass(frozen=True)
class Outcome:
    """What one reply did."""

    actions: tuple[Action, ...]
    """One for each call that spent a turn. The reply's other calls were skipped."""
    new_picture: bool


class SavedEpisode(Value):
    format: Literal[1]
    environment: str
    version: int
    options: dict[str, Any]
    task: dict[str, Any]
    replies: tuple[tuple[Action, ...], ...]
    ended: str | None


class Episode:
    def __init__(self, environment: AnyEnvironment, task: Any, state: Any) -> None:
        self.environment = environment
        self.task = task
        self.state = state
        self.replies: tuple[tuple[Action, ...], ...] = ()
        self.turns_spent = 0
        self.ended: str | None = None
        """Why the episode is over, or None while it goes on."""
        self._playing = threading.Lock()

    @property
    def done(self) -> bool:
        return self.ended is not None

    @property
    def actions(self) -> list[Action]:
        return [action for reply in self.replies for action in reply]

    async def act(self, tool: str, /, **arguments: Any) -> Action:
        """Spends one turn on one call. A bad call is refused in the result, not raised."""
        return (await self.play([Call.of(tool, **arguments)])).actions[0]

    async def play(self, calls: Sequence[Call]) -> Outcome:
        """Carries out one reply's calls. If cancelled or failing, it changes nothing."""
        if self.ended:
            raise UsageError(f"The episode has ended ({self.ended}). Start or fork another.")
        if not self._playing.acquire(blocking=False):
            raise UsageError("The episode is in mid-step. Await that step, or fork the episode.")
        try:
            return await self._play(calls)
        finally:
            self._playing.release()

    async def _play(self, calls: Sequence[Call]) -> Outcome:
        environment, state = self.environment, self.state
        actions: list[Action] = []
        new_picture = False
        ended = "no_call" if not calls and environment.silence_ends else None
        for call in () if ended else calls or [NO_CALL]:
            action, step = await self._turn(state, call)
            actions.append(action)
            state, new_picture = step.state, new_picture or step.new_picture
            spent = self.turns_spent + len(actions) >= self.task.budget
            ended = step.ends or ("budget" if spent else None)
            if ended or action.refused or not environment.many_calls_per_reply:
                break
        if ended:
            await environment.conclude(self.task, self.actions + actions)
        self._commit(state, tuple(actions))
        self.ended = ended
        return Outcome(tuple(actions), new_picture)

    async def _turn(self, state: Any, call: Call) -> tuple[Action, Step[Any]]:
        environment = self.environment
        tools = {tool.name: tool for tool in environment.tools}
        name = match_name(call.name.removeprefix("functions."), list(tools))
        arguments: Arguments = {}
        fault: Fault | None = None
        try:
            if call.fault:
                raise Refusal(call.problem)
            if name is None:
                raise Refusal(f"There is no such tool. The tools are {', '.join(tools)}.")
            arguments = tools[name].read(call.positional, call.named)
            step = await environment.step(self.task, state, name, arguments)
        except Refusal as refusal:
            fault = call.fault or "refused"
            form = self._right_form(tools[name or next(iter(tools))])
            step = environment.after_refusal(state, f"Error: {refusal} {form}")
        return Action(tool=name, arguments=arguments, message=step.message, fault=fault), step

    def _right_form(self, tool: Tool) -> str:
        if tag := self.environment.answer_tag:
            return f"Put the answer in <{tag}> tags."
        return f"The form of a call: {tool.example(self.environment.tool_format)}"

    def _commit(self, state: Any, actions: tuple[Action, ...]) -> None:
        self.state = state
        self.replies += (actions,)
        self.turns_spent += len(actions)

    def stop(self, reason: str) -> None:
        """Ends the episode from outside. It is scored as it stands."""
        self.ended = self.ended or reason

    async def picture(self) -> bytes | None:
        """What the model would see now, as a PNG. None where there is nothing to see."""
        return await self.environment.picture(self.task, self.state)

    def solution(self) -> list[Call]:
        """The reference solver's next reply, for `play`."""
        return self.environment.solve(self.task, self.state)

    def score(self) -> Score:
        actions = self.actions
        verdict = self.environment.judge(self.task, self.state, actions)
        metrics = {
            **verdict.metrics,
            "success": verdict.success,
            "dense_reward": verdict.closeness,
            "num_turns": len(self.replies),
        }
        if not self.environment.answer_tag:
            metrics["total_tool_calls"] = sum(action.fault != "no_call" for action in actions)
            metrics["refused_calls"] = sum(action.refused for action in actions)
            for tool in self.environment.tools:
                metrics[f"{tool.name}_calls"] = sum(action.tool == tool.name for action in actions)
        reward = sum(metrics[name] * weight for name, weight in self.environment.weights.items())
        numbers = {name: float(value) for name, value in metrics.items()}
        return Score(reward, verdict.success, numbers, verdict.why)

    def fork(self) -> "Episode":
        """An independent copy, made without the browser."""
        twin = copy.copy(self)
        twin._playing = threading.Lock()
        return twin

    def to_json(self) -> str:
        """Text that `sightgym.restore` turns back into this episode, in any process."""
        return SavedEpisode(
            format=1,
            environment=self.environment.id,
            version=self.environment.version,
            options=self.environment.options.model_dump(mode="json", exclude_defaults=True),
            task=self.task.model_dump(mode="json", exclude_defaults=True),
            replies=self.replies,
            ended=self.ended,
        ).model_dump_json()

    @staticmethod
    async def replay(environment: AnyEnvironment, saved: SavedEpisode) -> "Episode":
        task = environment.task_type.model_validate(saved.task)
        episode = await environment.start(task)
        for reply in saved.replies:
            state = episode.state
            for action in reply:
                if action.tool is None or action.refused:
                    step = environment.after_refusal(state, action.message)
                else:
                    step = await environment.step(task, state, action.tool, action.arguments)
                state = step.state
            episode._commit(state, reply)
        episode.ended = saved.ended
        return episode
