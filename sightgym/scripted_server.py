"""A loopback OpenAI-compatible server that answers from a script, for the demo and for tests."""

import asyncio
import hashlib
import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import uvloop
from aiohttp import web

from sightgym.chat.conversation import solved_turns
from sightgym.chat.messages import Message, picture_urls, text_of
from sightgym.core.environment import AnyPlayable

Script = Callable[[dict[str, Any]], Message | web.Response]
"""From a request's body to an assistant message, or to any HTTP response.

Only the second serves the routes of OpenAI's Responses and Anthropic's Messages."""


@contextmanager
def scripted_server(script: Script) -> Iterator[str]:
    """Yields the base URL."""

    async def complete(request: web.Request) -> web.Response:
        message = script(json.loads(await request.read()))
        if isinstance(message, web.Response):
            return message
        reason = "tool_calls" if message.get("tool_calls") else "stop"
        return web.json_response(
            {
                "id": "scripted",
                "object": "chat.completion",
                "created": 0,
                "model": "scripted",
                "choices": [{"index": 0, "message": message, "finish_reason": reason}],
                "usage": {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0},
            }
        )

    async def start() -> web.AppRunner:
        application = web.Application(client_max_size=2**30)
        application.router.add_post("/v1/{api:chat/completions|responses|messages}", complete)
        runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        return runner

    loop = uvloop.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    runner = asyncio.run_coroutine_threadsafe(start(), loop).result()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def reference_script(environment: AnyPlayable, indices: Iterable[int]) -> Script:
    """Rehearses the reference solver. It then knows a request by its words and newest picture."""
    replies: dict[bytes, Message] = {}

    async def rehearse(index: int) -> None:
        async for conversation, reply in solved_turns(await environment.start(index)):
            replies[_situation(conversation.request)] = reply

    await asyncio.gather(*map(rehearse, indices))
    return lambda request: replies[_situation(request["messages"])]


def _situation(messages: Sequence[Message]) -> bytes:
    asked = [message for message in messages if message["role"] == "user"]
    newest = next(filter(None, map(picture_urls, reversed(asked))), None)
    return hashlib.sha256(json.dumps([text_of(asked[0]), len(messages), newest]).encode()).digest()
