"""An environment as TRL wants it: a class with `reset`, and a documented method for each tool."""

import asyncio
import inspect
import json
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from sightgym.chat.conversation import Conversation
from sightgym.chat.messages import Message, text_of
from sightgym.core.blocking import wait_for
from sightgym.core.environment import AnyEnvironment
from sightgym.core.episode import Episode
from sightgym.core.parameters import Parameter
from sightgym.core.screen import Screen
from sightgym.core.tools import Tool
from sightgym.errors import UsageError
from sightgym.registry import restore
from sightgym.trl.starts import opened_pictures

OVER = "The episode is over. Reply without a call."
TAKEN_BY_TRL = ("reset", "get_reward", "episode")
TYPES = {"integer": int, "number": float, "boolean": bool, "string": str}


class Rollout:
    """TRL offers the model every method whose name has no underscore in front, but `reset`."""

    def reset(self, episode: str, **_: Any) -> None:
        self._conversation: Conversation[Message] = Conversation(wait_for(restore(episode)), dict)
        self._in_order = asyncio.Lock()  # TRL starts all the calls of a reply at once
        self._failure: Exception | None = None

    @property
    def episode(self) -> Episode:
        """Raises our own failure in a call, which TRL would only have shown to the model."""
        if self._failure:
            raise self._failure
        return self._conversation.episode

    async def _call(self, name: str, arguments: dict[str, Any]) -> list[Message]:
        call = {"id": name, "function": {"name": name, "arguments": json.dumps(arguments)}}
        async with self._in_order:
            if self.episode.done:
                return [{"type": "text", "text": OVER}]
            try:
                answers = await self._conversation.answer(
                    {"role": "assistant", "tool_calls": [call]}
                )
            except Exception as error:
                self._failure = error
                raise
            words = [*map(text_of, answers), OVER if self.episode.done else ""]
        return [
            {"type": "text", "text": "\n".join(filter(None, words))},
            *({"type": "image", "image": picture} for picture in opened_pictures(answers)),
        ]


def rollout_type(environment: AnyEnvironment) -> type[Rollout]:
    offered = environment.tools if environment.reply_format.syntax == "native" else ()
    methods = {tool.NAME: _method(tool, environment.screen) for tool in offered}
    for name in methods.keys() & TAKEN_BY_TRL:
        raise UsageError(f"{environment.id}: under TRL, a tool cannot be called {name}.")
    return type(type(environment).__name__, (Rollout,), methods)


def _method(tool: type[Tool], screen: Screen | None) -> Callable[..., Awaitable[list[Message]]]:
    """It takes any arguments, so that a bad call gets our own message and spends its turn."""

    async def method(self: Rollout, /, **arguments: Any) -> list[Message]:
        return await self._call(tool.NAME, arguments)

    # transformers works out the schema from these, and takes no ready one.
    parameters = [_parameter(each, screen) for each in tool.parameters()]
    receiver = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    method.__signature__ = inspect.Signature([receiver, *parameters])  # type: ignore[attr-defined]
    method.__annotations__ = {each.name: each.annotation for each in parameters}
    method.__name__ = tool.NAME
    meanings = (
        f"\n    {each.name}: {each.offered(screen).get('description', each.name)}"
        for each in tool.parameters()
    )
    method.__doc__ = tool.description() + ("\n\nArgs:" if parameters else "") + "".join(meanings)
    return method


def _parameter(parameter: Parameter, screen: Screen | None) -> inspect.Parameter:
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if parameter.required else None,
        annotation=_annotation(parameter.offered(screen)),
    )


def _annotation(schema: dict[str, Any]) -> Any:
    if "items" in schema:
        return list[_annotation(schema["items"])]  # type: ignore[misc]
    if choices := schema.get("enum", [schema["const"]] if "const" in schema else ()):
        return Literal[*choices]
    return TYPES[schema["type"]]
