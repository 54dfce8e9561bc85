"""Turns a model's replies into turns, and what they did into chat messages."""

import base64
import json
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from sightgym.core.environment import AnyEnvironment
from sightgym.core.episode import Episode
from sightgym.core.options import VisualOptions
from sightgym.core.replies import MOST_REPLY_CHARACTERS, Call, last_block, read_native, read_xml
from sightgym.core.tools import write_xml

Message = dict[str, Any]
"""A message of OpenAI's chat API."""

M = TypeVar("M")

PICTURE_OMITTED = {"type": "text", "text": "[picture omitted]"}
SKIPPED = "Skipped: this call was not carried out."
TOO_LONG = Call(
    fault="no_call", problem=f"The reply is longer than {MOST_REPLY_CHARACTERS:,} characters."
)


class Conversation(Generic[M]):
    """`convert` puts each message in the form that its user sends, once."""

    def __init__(self, episode: Episode, convert: Callable[[Message], M]) -> None:
        self.episode = episode
        self.transcript: list[M] = []
        """Every message, with every picture."""
        self.request: list[M] = []
        """What the model is sent next."""
        self.prunings = 0
        self._convert = convert
        self._pictured: dict[int, list[Message]] = {}  # position in the request -> its text parts

    async def open(self) -> None:
        if instructions := system_prompt(self.episode.environment):
            self._add({"role": "system", "content": instructions})
        await self._say([self.episode.task.prompt], with_picture=True)

    async def answer(self, reply: Message, original: M | None = None) -> list[M]:
        """Plays an assistant message and returns the messages that answer it."""
        environment = self.episode.environment
        native = [
            (call["id"], call["function"]["name"] or "", call["function"]["arguments"] or "")
            for call in reply.get("tool_calls") or ()
        ]
        calls = self._read(text_of(reply), native)
        outcome = await self.episode.play(calls)

        self.transcript.append(self._convert(reply) if original is None else original)
        mended = _fit_to_resend(reply)
        self.request.append(self.transcript[-1] if mended is reply else self._convert(mended))
        start = len(self.transcript)

        results = [action.message for action in outcome.actions]
        # Results go in tool messages where the calls were native, and otherwise in the user's.
        in_text = environment.tool_format == "xml" or not native
        for position, (call_id, _, _) in enumerate(native):
            result = SKIPPED if in_text or position >= len(results) else results[position]
            self._add({"role": "tool", "tool_call_id": call_id, "content": result})
        if not self.episode.done:
            skipped = ["The later calls were skipped."] if len(calls) > len(results) else []
            await self._say(results + skipped if in_text else [], outcome.new_picture)
        return self.transcript[start:]

    def _read(self, text: str, native: Sequence[tuple[str, str, str]]) -> list[Call]:
        environment, budget = self.episode.environment, self.episode.task.budget
        if len(text) + sum(len(arguments) for _, _, arguments in native) > MOST_REPLY_CHARACTERS:
            return [TOO_LONG]
        if environment.answer_tag:
            tool, block = environment.tools[0], last_block(text, environment.answer_tag)
            return [] if block is None else [Call(tool.name, [(tool.parameters[0], block)])]
        if environment.tool_format == "xml":
            return read_xml(text, budget)
        return [read_native(name, arguments) for _, name, arguments in native[:budget]]

    async def _say(self, texts: list[str], with_picture: bool) -> None:
        episode = self.episode
        text = "\n".join(texts)
        picture = await episode.picture() if with_picture else None
        if picture is None:
            if text:
                self._add({"role": "user", "content": text})
            return
        caption = episode.environment.caption(episode.task, episode.turns_spent)
        parts = [{"type": "text", "text": "\n\n".join(filter(None, (text, caption)))}]
        self._make_room_for_a_picture()
        self._pictured[len(self.request)] = parts
        url = "data:image/png;base64," + base64.b64encode(picture).decode()
        image = {"type": "image_url", "image_url": {"url": url}}
        self._add({"role": "user", "content": [*parts, image]})

    def _make_room_for_a_picture(self) -> None:
        # Pruning in blocks: each edit of the history starts a new training sample.
        options: VisualOptions = self.episode.environment.options
        if len(self._pictured) == options.max_images:
            for position, parts in self._pictured.items():
                omitted = {"role": "user", "content": [*parts, PICTURE_OMITTED]}
                self.request[position] = self._convert(omitted)
            self._pictured.clear()
            self.prunings += 1

    def _add(self, message: Message) -> None:
        converted = self._convert(message)
        self.transcript.append(converted)
        self.request.append(converted)


def system_prompt(environment: AnyEnvironment) -> str | None:
    if environment.options.system_prompt is not None:
        return str(environment.options.system_prompt)
    instructions = environment.instructions()
    if instructions is None or environment.tool_format == "native":
        return instructions
    listed = (f"{tool.example('xml')}: {tool.description}" for tool in environment.tools)
    return "\n".join([instructions, "", "Call a tool by writing it in <tool> tags:", *listed])


def tool_schemas(environment: AnyEnvironment) -> list[dict[str, Any]]:
    """The functions to offer the model: none unless the format is native."""
    native = environment.tool_format == "native"
    return [tool.schema(environment.screen) for tool in environment.tools if native]


def openai_tools(environment: AnyEnvironment) -> list[dict[str, Any]]:
    return [{"type": "function", "function": schema} for schema in tool_schemas(environment)]


def write_reply(episode: Episode, calls: Sequence[Call]) -> Message:
    """The assistant message that makes these calls."""
    environment = episode.environment
    if tag := environment.answer_tag:
        return {"role": "assistant", "content": f"<{tag}>\n{calls[0].named[0][1]}\n</{tag}>"}
    if environment.tool_format == "xml":
        blocks = (write_xml(call.name, dict(call.named)) for call in calls)
        return {"role": "assistant", "content": "\n".join(blocks)}
    tool_calls = [
        {
            "id": f"call_{episode.turns_spent + position}",
            "type": "function",
            "function": {"name": call.name, "arguments": json.dumps(dict(call.named))},
        }
        for position, call in enumerate(calls)
    ]
    return {"role": "assistant", "content": "", "tool_calls": tool_calls}


def text_of(message: Message) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part.get("text") or "" for part in content)


def picture_urls(message: Message) -> list[str]:
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    return [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]


def decode_picture(url: str) -> bytes:
    return base64.b64decode(url.partition(",")[2])


def _fit_to_resend(reply: Message) -> Message:
    """Servers refuse a history with an empty reply, or with arguments that are no JSON object."""
    if not any(value for key, value in reply.items() if key != "role"):
        return {**reply, "content": "[empty reply]"}

    def mended(call: Message) -> Message:
        try:
            if isinstance(json.loads(call["function"]["arguments"]), dict):
                return call
        except (TypeError, ValueError, RecursionError):
            pass
        return {**call, "function": {**call["function"], "arguments": "{}"}}

    calls = reply.get("tool_calls") or []
    valid = [mended(call) for call in calls]
    return reply if valid == calls else {**reply, "tool_calls": valid}
