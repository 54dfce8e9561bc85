"""The live pages of a process: which there are, and which gives way when another is needed."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from weakref import ref

from sightgym.browser.live import LivePage
from sightgym.browser.moment import Moment
from sightgym.browser.renderers import Renderers
from sightgym.browser.script import Opening

MEGABYTES = 1500  # for pages; with Chromium's own, about 2 GB
GRACE_SECONDS = 0.25  # how long a page waits for its picture to be asked for
STARTS_PER_PAGE = 200


@dataclass(eq=False)
class Slot:
    """Room for one page."""

    opening: Opening
    page: LivePage | None = None
    moment: "ref[Moment] | None" = None
    """Where the page stands. It is spare once no episode stands there."""
    finished: bool = False
    starts: int = 0
    last_used: int = 0
    wanted_until: float = 0


class Shelf:
    def __init__(self, renderers: Renderers, most_pages: int | None) -> None:
        self._uses = 0
        self._pictured_at = time.monotonic()
        self._renderers = renderers
        self._most_pages = most_pages
        self._idle: dict[Slot, str] = {}  # oldest first, each with the key of its moment
        self._count = self._megabytes = 0
        self._round = 0.0  # how many uses pass before an episode comes back
        self._released = asyncio.Event()
        self._queue = asyncio.Lock()

    def take(self, moment: Moment) -> Slot | None:
        """The page that stands at this moment, if there is one."""
        if moment.last_used:
            self._round = max(self._uses - moment.last_used, self._round * 0.99)
        slot = next((slot for slot, key in self._idle.items() if key == moment.key), None)
        if slot:
            del self._idle[slot]
        return slot

    async def make_room(self, opening: Opening) -> Slot:
        async with self._queue:
            while not (slot := self._find_room(opening)):
                self._released.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._released.wait(), GRACE_SECONDS / 2)
            # A large page may have taken the place of a small one.
            while not self._has_room(0, pages=0) and (free := self._free()):
                del self._idle[free[-1]]
                await self._remove(free[-1])
            return slot

    def put_back(self, slot: Slot, moment: Moment) -> None:
        self._uses += 1
        slot.moment, slot.last_used, moment.last_used = ref(moment), self._uses, self._uses
        now = time.monotonic()
        pictures_are_wanted = now - self._pictured_at < 20 * GRACE_SECONDS
        waits = pictures_are_wanted and not moment.picture_digest
        slot.wanted_until = now + GRACE_SECONDS if waits else 0
        self._idle[slot] = moment.key
        self._released.set()

    def expect_pictures(self) -> None:
        self._pictured_at = time.monotonic()

    def finish(self, moment: Moment) -> None:
        for slot, key in self._idle.items():
            slot.finished |= key == moment.key

    async def furnish(self, slot: Slot, alone: bool) -> LivePage:
        """Gives the slot a page that can start its opening."""
        page, slot.starts = slot.page, slot.starts + 1
        if page and page.can_start(slot.opening) and not alone and slot.starts < STARTS_PER_PAGE:
            return page
        slot.page, slot.starts = None, 0
        if page:
            await self._renderers.close(page)
        slot.page = await self._renderers.open(slot.opening, alone)
        return slot.page

    @asynccontextmanager
    async def holding(self, slot: Slot) -> AsyncIterator[None]:
        """If the block fails, nobody knows where the page stands, so it is closed."""
        try:
            yield
        except Exception as error:
            await self._remove(slot, with_renderer=isinstance(error, TimeoutError))
            raise

    def _find_room(self, opening: Opening) -> Slot | None:
        free = self._free()
        spare = [slot for slot in free if _is_spare(slot)]
        has_room = self._has_room(opening.page.megabytes, pages=1)
        # A page that could start another task in place is worth keeping while there is room.
        if ready := _ready(spare, opening) or (not (has_room and opening.page.in_place) and spare):
            slot = ready[0]
        elif has_room:
            self._count += 1
            self._megabytes += opening.page.megabytes
            return Slot(opening)
        elif not free:
            return None
        elif self._uses - free[0].last_used > 3 * max(self._round, 4 * self._count):
            slot = free[0]  # its episode has missed several rounds
        else:
            # Episodes come round in turn, so the page just used is the last to be needed again.
            slot = (_ready(free, opening) or free)[-1]
        del self._idle[slot]
        self._megabytes += opening.page.megabytes - slot.opening.page.megabytes
        slot.opening, slot.moment, slot.finished = opening, None, False
        return slot

    def _free(self) -> list[Slot]:
        now = time.monotonic()
        return [slot for slot in self._idle if slot.wanted_until <= now]

    def _has_room(self, megabytes: int, pages: int) -> bool:
        if self._most_pages:
            return self._count + pages <= self._most_pages
        return self._count + pages == 1 or self._megabytes + megabytes <= MEGABYTES

    async def _remove(self, slot: Slot, with_renderer: bool = False) -> None:
        self._count -= 1
        self._megabytes -= slot.opening.page.megabytes
        self._released.set()
        if slot.page:
            await self._renderers.close(slot.page, with_renderer)


def _ready(slots: list[Slot], opening: Opening) -> list[Slot]:
    return [slot for slot in slots if slot.page and slot.page.is_ready_for(opening)]


def _is_spare(slot: Slot) -> bool:
    gone = not slot.page or slot.page.tab.session.lost
    return bool(gone or slot.finished or not (slot.moment and slot.moment()))
