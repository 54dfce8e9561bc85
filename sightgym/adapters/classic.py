"""The classic API: a `MultiTurnEnv`."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import verifiers as vf
from datasets import Dataset
from verifiers.types import Response, ResponseMessage

from sightgym.adapters.common import (
    BUILT_LATER,
    CONTEXT_OVERFLOW,
    is_context_overflow,
    our_failures,
    result_record,
)
from sightgym.core.conversation import Conversation, Message, text_of, tool_schemas
from sightgym.core.environment import AnyEnvironment
from sightgym.core.options import Split
from sightgym.core.replies import last_block


class ClassicEnv(vf.MultiTurnEnv):
    def __init__(self, environment: AnyEnvironment) -> None:
        self.environment = environment
        count = len(environment.tasks)
        tag = environment.answer_tag
        parser = AnswerParser(tag) if tag else vf.Parser()
        super().__init__(
            dataset=partial(self._rows, "train", count),
            eval_dataset=partial(self._rows, environment.split, count),
            tool_defs=tool_schemas(environment) or None,
            parser=parser,
            rubric=vf.Rubric(parser=parser),
            max_turns=getattr(environment.options, "max_turns", None) or -1,
        )
        self.rubric = EpisodeRubric(environment, parser)  # in place of the stock turn counter

    def _rows(self, split: Split, count: int) -> Dataset:
        environment = self.environment
        prompts = (
            [BUILT_LATER] * count
            if environment.has_splits
            else [task.prompt for task in environment.tasks]
        )
        return Dataset.from_dict(
            {
                "example_id": list(range(count)),
                "prompt": [[{"role": "user", "content": prompt}] for prompt in prompts],
                "info": [json.dumps({"index": index, "split": split}) for index in range(count)],
            }
        )

    async def setup_state(self, state: vf.State) -> vf.State:
        with our_failures(vf.InfraError):
            task = self.environment.task_at(state["info"]["index"], state["info"]["split"])
            state["info"].update(task_id=task.id, family=task.family, difficulty=task.difficulty)
            conversation = Conversation(await self.environment.start(task), _to_classic)
            await conversation.open()
        state["conversation"] = conversation
        state["prompt"] = list(conversation.request)
        return state

    async def env_response(self, messages: vf.Messages, state: vf.State, **_: Any) -> vf.Messages:
        conversation, reply = state["conversation"], messages[-1]
        with our_failures(vf.InfraError):
            answers = await conversation.answer(_from_classic(reply), original=reply)
        if conversation.episode.done:
            state["final_env_response"] = answers
        return answers

    async def get_prompt_messages(self, state: vf.State) -> vf.Messages:
        if state["trajectory"]:
            await self.env_response(state["trajectory"][-1]["completion"], state)
        return list(state["conversation"].request)

    async def get_model_response(
        self, state: vf.State, *arguments: Any, **keywords: Any
    ) -> Response:
        try:
            return await super().get_model_response(state, *arguments, **keywords)
        except vf.ModelError as error:
            # Saying nothing is the model's move. A response with no choices is the server's fault.
            if isinstance(error, vf.EmptyModelResponseError) and "no content" in str(error):
                silence = ResponseMessage(content="", finish_reason="stop", is_truncated=False)
                return Response(id="", created=0, model=state["model"], message=silence)
            cause = error.__cause__
            if is_context_overflow(getattr(cause, "status_code", None), str(cause)):
                raise vf.OverlongPromptError from cause
            raise

    @vf.stop
    async def max_turns_reached(self, state: vf.State) -> bool:
        """The episode keeps the budget. The stock stop would skip the last reply's calls."""
        return False

    async def render_completion(self, state: vf.State) -> None:
        """Runs when the rollout ends, before scoring. The record keeps every picture."""
        state["completion"] = []
        if conversation := state.pop("conversation", None):
            try:
                with our_failures(vf.InfraError):
                    await self._finish(conversation, state)
            except vf.InfraError as error:
                state["error"] = error
            state["completion"] = conversation.transcript[len(state["prompt"]) :]

    async def _finish(self, conversation: Conversation[Any], state: vf.State) -> None:
        episode, stopped_by = conversation.episode, state.get("stop_condition")
        if stopped_by == "max_total_completion_tokens_reached" and not episode.done:
            (reply,) = state["trajectory"][-1]["completion"]
            await conversation.answer(_from_classic(reply), original=reply)
        if state.get("prompt_too_long"):
            stopped_by = CONTEXT_OVERFLOW
        episode.stop("error" if state["error"] else stopped_by or "cancelled")
        score = episode.score()
        state["info"].update(result_record(episode, score))
        if not state["error"]:
            state["episode_metrics"] = score.metrics


class EpisodeRubric(vf.Rubric):
    """The episode's weighted metrics are reward functions. The rest are reported beside them."""

    def __init__(self, environment: AnyEnvironment, parser: vf.Parser) -> None:
        weights = environment.weights
        super().__init__([_reader(name) for name in weights], list(weights.values()), parser)

    async def score_rollout(self, state: vf.State) -> None:
        await super().score_rollout(state)
        _add_metrics(state)

    async def score_group(self, states: list[vf.State]) -> None:
        # Scored apart, a failed rollout has no advantage and does not move the others' baseline.
        for failed in (False, True):
            if group := [state for state in states if bool(state["error"]) == failed]:
                await super().score_group(group)
        for state in states:
            _add_metrics(state)


def _reader(name: str) -> Callable[..., Any]:
    async def read(state: vf.State) -> float:
        return float(state.get("episode_metrics", {}).get(name, 0))

    read.__name__ = name
    return read


def _add_metrics(state: vf.State) -> None:
    state["metrics"] = {"success": 0.0, **state.get("episode_metrics", {}), **state["metrics"]}


class AnswerParser(vf.XMLParser):
    """Finds the answer that the rubric scores: the last block outside <think>."""

    def __init__(self, tag: str) -> None:
        # Passing "think" here would log a warning about a fault that `parse_answer` does not have.
        super().__init__([tag], answer_field=tag)
        self._fields.insert(0, ("think", ["think"]))

    def parse_answer(self, completion: vf.Messages | str) -> str | None:
        replies = (
            [{"content": completion}]
            if isinstance(completion, str)
            else self.get_assistant_messages(completion)
        )
        block = last_block(text_of(dict(replies[-1])), self.answer_field) if replies else None
        return block and block.strip()


MESSAGE_TYPES = {
    "system": vf.SystemMessage,
    "user": vf.UserMessage,
    "tool": vf.ToolMessage,
    "assistant": vf.AssistantMessage,
}


def _to_classic(message: Message) -> Any:
    if calls := message.get("tool_calls"):
        message = {
            **message,
            "tool_calls": [{"id": call["id"], **call["function"]} for call in calls],
        }
    return MESSAGE_TYPES[message["role"]](**message)


def _from_classic(reply: Any) -> Message:
    message: Message = reply.model_dump(exclude_none=True)
    if "tool_calls" in message:
        message["tool_calls"] = [
            {"id": call.pop("id"), "function": call} for call in message["tool_calls"]
        ]
    return message
