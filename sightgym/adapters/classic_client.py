"""Keeps what the classic API's clients drop from a reply, through their public methods."""

from typing import Any

import verifiers as vf
from verifiers.clients import Client, OpenAIChatCompletionsClient
from verifiers.types import Response

SIGNED = ("extra_content", "reasoning_details")
"""What Gemini, and models behind a gateway, want back with each reply and call."""


def faithful(client: Client) -> Client:
    if type(client) is OpenAIChatCompletionsClient:
        return _FaithfulChat(client)
    # A client with steps of its own would lose them.
    return _Faithful(client) if type(client).get_response is Client.get_response else client


def is_silence(error: Exception) -> bool:
    """Saying nothing is the model's move. A response with no choices is the server's fault."""
    return isinstance(error, vf.EmptyModelResponseError) and "no content" in str(error)


class _Faithful(Client):
    """Lets an empty reply through, since only the reply says whether it was cut off."""

    def __init__(self, inner: Client) -> None:
        self.inner = inner
        super().__init__(inner.config or inner.client)

    def setup_client(self, config: vf.ClientConfig) -> Any:
        return self.inner.client

    async def to_native_tool(self, tool: Any) -> Any:
        return await self.inner.to_native_tool(tool)

    async def to_native_prompt(self, messages: vf.Messages) -> Any:
        return await self.inner.to_native_prompt(messages)

    async def get_native_response(self, *arguments: Any, **keywords: Any) -> Any:
        return await self.inner.get_native_response(*arguments, **keywords)

    async def raise_from_native_response(self, response: Any) -> None:
        try:
            await self.inner.raise_from_native_response(response)
        except vf.ModelError as error:
            if not is_silence(error):
                raise

    async def from_native_response(self, response: Any) -> Response:
        return await self.inner.from_native_response(response)

    async def close(self) -> None:
        """The inner client is its owner's to close."""


class _FaithfulChat(_Faithful):
    """Also carries signatures there and back, and sends no field that a reply did not have."""

    async def from_native_response(self, response: Any) -> Response:
        parsed, native = await super().from_native_response(response), response.choices[0].message
        calls = zip(native.tool_calls or (), parsed.message.tool_calls or ())
        for received, kept in [(native, parsed.message), *calls]:
            kept.model_extra.update(_signatures(received))
        return parsed

    async def to_native_prompt(self, messages: vf.Messages) -> Any:
        prompt, keywords = await super().to_native_prompt(messages)
        for kept, sent in zip(messages, prompt):
            if sent["role"] == "assistant":
                for call, sent_call in zip(kept.tool_calls or (), sent.get("tool_calls") or ()):
                    sent_call.update(_signatures(call))
                sent.update(_signatures(kept))
                for name in ("tool_calls", "reasoning_content"):
                    if not sent.get(name):
                        sent.pop(name, None)
        return prompt, keywords


def _signatures(part: Any) -> dict[str, Any]:
    return {name: value for name in SIGNED if (value := part.model_extra.get(name))}
