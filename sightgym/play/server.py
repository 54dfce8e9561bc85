"""Serves a sitting's page on the loopback address, to whoever has its secret address."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from aiohttp import web
from aiohttp.typedefs import Handler
from jinja2 import ChoiceLoader, Environment, PackageLoader
from pydantic import BaseModel, ValidationError

from sightgym.errors import InfrastructureError, UsageError
from sightgym.play.sitting import Sitting

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
}


class Move(BaseModel):
    revision: int
    kind: Literal["act", "give_up", "next_task"]
    tool: str = ""
    arguments: dict[str, Any] = {}


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that the player has open can send requests here, or point its own name here."""
    own_name = request.host.partition(":")[0] in ("127.0.0.1", "localhost")
    own_origin = f"http://{request.host}"
    if not own_name or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="Only the page of `sightgym play` may ask this.")
    response = await handler(request)
    response.headers.update(HEADERS)
    return response


@asynccontextmanager
async def serving(sitting: Sitting, port: int = 0) -> AsyncIterator[str]:
    """Yields the page's address."""
    folders = [PackageLoader(f"sightgym.{name}", "page") for name in ("play", "report")]
    page = Environment(loader=ChoiceLoader(folders)).get_template("play.html").render()
    one_at_a_time = asyncio.Lock()

    async def show_page(request: web.Request) -> web.Response:
        return web.Response(text=page, content_type="text/html")

    async def show(request: web.Request) -> web.Response:
        async with one_at_a_time:
            return web.json_response(sitting.shown())

    async def move(request: web.Request) -> web.Response:
        try:
            asked = Move.model_validate_json(await request.read())
            async with one_at_a_time:
                await _carry_out(asked, sitting)
        except (ValidationError, UsageError) as error:
            return web.Response(text=str(error), status=400)
        except (InfrastructureError, OSError) as error:
            return web.Response(text=str(error), status=500)
        return await show(request)

    await sitting.next_task()
    root = f"/{secrets.token_urlsafe(16)}/"
    application = web.Application(middlewares=[_own_page_only])
    application.add_routes(
        [web.get(root, show_page), web.get(f"{root}state", show), web.post(f"{root}state", move)]
    )
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}{root}"
    finally:
        await runner.cleanup()


async def _carry_out(move: Move, sitting: Sitting) -> None:
    if move.revision != sitting.revision:
        raise UsageError("The episode went on in another tab. This is where it now stands.")
    match move.kind:
        case "act":
            await sitting.act(move.tool, move.arguments)
        case "give_up":
            await sitting.give_up()
        case "next_task":
            await sitting.next_task()
