"""Live pages as a cache: a moment that has no page is played again, and checked."""

import asyncio
import hashlib
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sightgym.browser import pool
from sightgym.browser.live import LivePage
from sightgym.browser.moment import Moment
from sightgym.browser.protocol import Lost
from sightgym.browser.script import Gesture, Opening, ScriptError, Sight, digest
from sightgym.browser.shelf import Shelf, Slot
from sightgym.errors import InfrastructureError, Refusal

PICTURE_BYTES = 64 * 2**20
MOST_LOSSES = 12  # a replay is long enough to be caught by several crashes of others

T = TypeVar("T")
Work = Callable[[LivePage], Awaitable[tuple[Moment, T]]]

logger = logging.getLogger("sightgym")


class Diverged(InfrastructureError):
    """A replay did not reach what was seen before."""


class Player:
    """Lives on the browser thread."""

    def __init__(self, shelf: Shelf, lanes: int) -> None:
        self._shelf = shelf
        # Apart, so that a step or picture on a live page never waits behind replays.
        self._live_lanes, self._replay_lanes = asyncio.Semaphore(lanes), asyncio.Semaphore(lanes)
        # Loading is all CPU, so more at once would only run each into its time limit.
        self._loading_lanes = asyncio.Semaphore(max(1, lanes // 8))
        self._starts: WeakValueDictionary[str, Moment] = WeakValueDictionary()
        self._under_way: dict[str, asyncio.Task[Any]] = {}
        self._pictures: OrderedDict[str, bytes] = OrderedDict()
        self._picture_bytes = 0

    async def start(self, opening: Opening) -> Moment:
        async def work(page: LivePage) -> tuple[Moment, Moment]:
            moment = self._starts[opening.key] = Moment(
                opening, opening.key, await self._start(page, opening)
            )
            return moment, moment

        if known := self._starts.get(opening.key):
            return known
        return await self._once(f"start {opening.key}", lambda: self._run(opening, None, work))

    async def perform(self, moment: Moment, gesture: Gesture) -> Moment:
        async def work(page: LivePage) -> tuple[Moment, Moment]:
            sight = await page.perform(gesture)
            key = digest(moment.key, [(burst.events, burst.pause) for burst in gesture.bursts])
            after = Moment(moment.opening, key, sight, moment, gesture, moment.steps + 1)
            return after, after

        return await self._run(moment.opening, moment, work)

    async def picture(self, moment: Moment) -> bytes:
        async def work(page: LivePage) -> tuple[Moment, bytes]:
            return moment, self._pictures.get(moment.key) or await self._photograph(page, moment)

        self._shelf.expect_pictures()
        if png := self._pictures.get(moment.key):
            _check_picture(moment, png)
            return png
        png = await self._once(moment.key, lambda: self._run(moment.opening, moment, work))
        _check_picture(moment, png)
        return png

    async def finish(self, moment: Moment) -> None:
        """The episode has ended, so its page may serve another."""
        self._shelf.finish(moment)

    async def _once(self, key: str, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The rollouts of a group ask for the same things at the same time."""
        if key not in self._under_way:
            task = self._under_way[key] = asyncio.create_task(work())
            task.add_done_callback(lambda _: self._under_way.pop(key))
        result: T = await self._under_way[key]
        return result

    async def _run(self, opening: Opening, moment: Moment | None, work: Work[T]) -> T:
        """Does the work on a page that stands at the moment. A failure is met with a new page."""
        failures, losses, alone = 0, 0, False
        while True:
            try:
                if moment and not failures and (slot := self._shelf.take(moment)):
                    async with self._live_lanes, self._shelf.holding(slot):
                        assert slot.page
                        return self._keep(slot, *await work(slot.page))
                async with self._replay_lanes:
                    slot = await self._shelf.make_room(opening)
                    async with self._shelf.holding(slot):
                        page = await self._shelf.furnish(slot, alone)
                        if moment:
                            await self._replay(page, moment)
                        return self._keep(slot, *await work(page))
            except (Refusal, ScriptError, Diverged):
                raise
            except Exception as error:
                logger.debug("Replacing a live page", exc_info=True)
                failures, losses = failures + 1, losses + isinstance(error, Lost)
                # It may be what hangs or crashes the pages beside it, or their victim.
                alone = isinstance(error, TimeoutError) or failures > 1
                if failures - losses >= pool.TRIES_PER_STEP or losses >= MOST_LOSSES:
                    raise pool.reported(error) from None

    async def _start(self, page: LivePage, opening: Opening) -> Sight:
        async with nullcontext() if page.is_ready_for(opening) else self._loading_lanes:
            return await page.start(opening)

    def _keep(self, slot: Slot, moment: Moment, result: T) -> T:
        self._shelf.put_back(slot, moment)
        return result

    async def _replay(self, page: LivePage, goal: Moment) -> None:
        for moment in goal.history():
            try:
                sight = await (
                    page.perform(moment.gesture)
                    if moment.before
                    else self._start(page, goal.opening)
                )
            except Refusal:
                raise _diverged(moment, "outcome") from None
            if sight != moment.sight:
                raise _diverged(moment, "state")
        if goal.picture_digest:
            await self._photograph(page, goal)

    async def _photograph(self, page: LivePage, moment: Moment) -> bytes:
        png = await page.picture()
        _check_picture(moment, png)
        if moment.key not in self._pictures:
            self._pictures[moment.key] = png
            self._picture_bytes += len(png)
        while self._picture_bytes > PICTURE_BYTES:
            self._picture_bytes -= len(self._pictures.popitem(last=False)[1])
        return png


def _check_picture(moment: Moment, png: bytes) -> None:
    seen = hashlib.sha1(png, usedforsecurity=False).digest()
    moment.picture_digest = moment.picture_digest or seen
    if seen != moment.picture_digest:
        raise _diverged(moment, "picture")


def _diverged(moment: Moment, what: str) -> Diverged:
    place = f"after step {moment.steps}" if moment.steps else "at the start"
    return Diverged(
        f"{moment.opening.page.path} is not deterministic: played again, it gave another {what} "
        f"{place}."
    )
