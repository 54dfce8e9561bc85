"""An episode: a task, the turns spent on it, and the state that they lead to."""

import copy
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from sightgym.core.actions import Action, Arguments, Call, Fault
from sightgym.core.arguments import match_name, read_arguments
from sightgym.core.rules import AnyRules, Step
from sightgym.core.saved import DAMAGED, FORMAT, SavedEpisode, Score
from sightgym.core.tools import Tool
from sightgym.errors import InfrastructureError, Refusal, UsageError

NO_CALL = Call(fault="no_call", problem="Your reply had no tool call.")


@dataclass(frozen=True)
class Outcome:
    """What one reply did."""

    actions: tuple[Action, ...]
    """One for each call that spent a turn. The reply's other calls were skipped."""
    new_picture: bool


class Episode:
    def __init__(self, environment: AnyRules, task: Any, state: Any) -> None:
        self.environment = environment
        self.task = task
        self.state = state
        self.replies: tuple[tuple[Action, ...], ...] = ()
        self.turns_spent = 0
        self.ended: str | None = None
        """Why the episode is over, or None while it goes on."""
        self._version = environment.version
        self._score: Score | None = None
        self._playing = threading.Lock()

    @classmethod
    async def begin(cls, environment: AnyRules, task: Any) -> Self:
        state = await environment.begin(task)
        prompt = environment.prompt(task, state)
        told = task if prompt == task.prompt else task.model_copy(update={"prompt": prompt})
        return cls(environment, told, state)

    @property
    def done(self) -> bool:
        return self.ended is not None

    @property
    def actions(self) -> list[Action]:
        return [action for reply in self.replies for action in reply]

    async def act(self, tool: str, /, **arguments: Any) -> Action:
        """Spends one turn on one call. A bad call is refused in the result, not raised."""
        return (await self.play([Call.of(tool, **arguments)])).actions[0]

    async def play(self, calls: Sequence[Call | Tool]) -> Outcome:
        """Carries out one reply's calls. If cancelled or failing, it changes nothing."""
        if self.ended:
            raise UsageError(f"The episode has ended ({self.ended}). Start or fork another.")
        if not self._playing.acquire(blocking=False):
            raise UsageError("The episode is in mid-step. Await that step, or fork the episode.")
        try:
            return await self._play(self._as_made(calls))
        finally:
            self._playing.release()

    def _as_made(self, calls: Sequence[Call | Tool]) -> list[Call]:
        made, rules = [], self.environment
        for call in calls:
            if isinstance(call, Call):
                made.append(call)
            else:
                made += [each.as_call(rules.screen) for each in rules.worded(call)]
        return made

    async def _play(self, calls: Sequence[Call]) -> Outcome:
        environment, state, form = self.environment, self.state, self.environment.reply_format
        actions: list[Action] = []
        new_picture = False
        ended = "no_call" if not calls and form.silence_ends else None
        for call in () if ended else calls or [NO_CALL]:
            action, step = await self._turn(state, call)
            actions.append(action)
            state, new_picture = step.state, new_picture or step.new_picture
            spent = self.turns_spent + len(actions) >= self.task.budget
            ended = step.ends or ("budget" if spent else None)
            if ended or action.refused or not form.many_calls:
                break
        if ended:
            await environment.conclude(self.task, state, self.actions + actions)
        self._commit(state, tuple(actions))
        self.ended, self._version = ended, environment.version
        if ended and environment.diagnosis.is_watching:
            environment.diagnosis.add(self.replies, environment.aims(self.task, self.replies))
            environment.diagnosis.log_once(environment.id)
        return Outcome(tuple(actions), new_picture)

    async def _turn(self, state: Any, call: Call) -> tuple[Action, Step[Any]]:
        environment, tools = self.environment, self.environment.tool_named
        screen = environment.screen
        name = match_name(call.name.rpartition(".")[2], tools)  # as in functions.click
        arguments: Arguments = {}
        fault: Fault | None = None
        try:
            if call.fault:
                raise Refusal(call.problem)
            if name is None:
                raise Refusal(f"There is no such tool. The tools are {', '.join(tools)}.")
            arguments = read_arguments(tools[name], call, screen)
            typed = tools[name].called_with(arguments, screen)
            step = await environment.step(self.task, state, typed)
        except Refusal as refusal:
            fault, tool = call.fault or "refused", tools[name or next(iter(tools))]
            reminder = environment.reply_format.reminder(tool.NAME, tool.example(screen))
            step = environment.after_refusal(state, f"Error: {refusal} {reminder}")
        action = Action(
            tool=name,
            arguments=arguments,
            message=step.message,
            fault=fault,
            recovered=call.recovered,
            observed=step.observed,
        )
        return action, step

    def _commit(self, state: Any, actions: tuple[Action, ...]) -> None:
        self.state, self._score = state, None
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
        return self._as_made(self.environment.solve(self.task, self.state))

    def score(self) -> Score:
        self._score = self._score or self._judge()
        return self._score

    def _judge(self) -> Score:
        actions, environment = self.actions, self.environment
        verdict = environment.judge(self.task, self.state, actions)
        metrics = {
            **verdict.metrics,
            "success": verdict.success,
            "dense_reward": verdict.closeness,
            "num_turns": len(self.replies),
        }
        if environment.reply_format.syntax != "answer":
            metrics["total_tool_calls"] = sum(action.had_call for action in actions)
            metrics["refused_calls"] = sum(action.refused for action in actions)
            metrics["recovered_calls"] = sum(action.recovered for action in actions)
            for name in environment.tool_named:
                metrics[f"{name}_calls"] = sum(action.tool == name for action in actions)
        reward = sum(metrics[name] * weight for name, weight in environment.weights.items())
        numbers = {name: float(value) for name, value in metrics.items()}
        return Score(float(reward), bool(verdict.success), numbers, verdict.why)

    def fork(self) -> "Episode":
        """An independent copy, made without the browser."""
        twin = copy.copy(self)
        twin._playing = threading.Lock()
        return twin

    def to_json(self) -> str:
        """Text that `sightgym.restore` turns back into this episode, in any process."""
        options = self.environment.options
        return SavedEpisode(
            format=FORMAT,
            environment=self.environment.id,
            version=self._version,
            options=options.model_dump(mode="json", exclude=set(options.without_effect())),
            task=self.task.model_dump(mode="json"),
            replies=self.replies,
            ended=self.ended,
            score=self.score(),
        ).model_dump_json()

    @classmethod
    async def replay(cls, environment: AnyRules, saved: SavedEpisode) -> Self:
        task = saved.checked_task(environment)
        try:
            episode = cls(environment, task, await environment.begin(task))
            await episode._redo(saved)
            reward = episode.score().reward
        except (InfrastructureError, UsageError):
            raise
        except Exception as error:
            raise UsageError(f"{DAMAGED}: it cannot be replayed ({error!r}).") from error
        if saved.score and saved.version < environment.version:
            episode._score = saved.score  # earned under the rules of its day
        elif saved.score and abs(saved.score.reward - reward) > 1e-6:
            raise UsageError(f"{DAMAGED}: it earns {reward:g}, not {saved.score.reward:g}.")
        episode._version = saved.version
        return episode

    async def _redo(self, saved: SavedEpisode) -> None:
        environment, ends = self.environment, None
        for reply in saved.replies:
            state = self.state
            for number, action in enumerate(reply, self.turns_spent + 1):
                if ends:
                    raise UsageError(f"{DAMAGED}: turn {number} comes after its end.")
                if action.tool is None or action.refused:
                    step = environment.after_refusal(state, action.message)
                else:
                    tool = environment.tool_named[action.tool]
                    call = tool.called_with(action.arguments, environment.screen)
                    step = await environment.step(self.task, state, call)
                if step.observed != action.observed:
                    raise InfrastructureError(
                        f"Replaying {self.task.id}, step {number} did not reach the state that "
                        "was saved."
                    )
                state, ends = step.state, step.ends
            self._commit(state, reply)
        spent = self.turns_spent >= self.task.budget
        self.ended = saved.ended or ends or ("budget" if spent else None)
