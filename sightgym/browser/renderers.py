"""Spreads live pages over a few renderers, since a process for each would cost far more memory."""

import asyncio
from collections import Counter, deque

from sightgym.browser.chromium import Chromium, Renderer
from sightgym.browser.live import LivePage
from sightgym.browser.script import Opening

PAGES_PER_RENDERER = 400  # then it takes no more, because its memory creeps up


class Renderers:
    def __init__(self, chromium: Chromium, count: int) -> None:
        self._chromium = chromium
        self._shared: deque[tuple[Renderer | None, int]] = deque([(None, 0)] * count)
        self._choosing = asyncio.Lock()
        self._pages: Counter[Renderer] = Counter()

    async def open(self, opening: Opening, alone: bool) -> LivePage:
        """A page that is `alone` can neither hang another nor be hung by one."""
        renderer = await (self._chromium.new_renderer() if alone else self._next_shared())
        self._pages[renderer] += 1
        try:
            return await LivePage.open(renderer, opening, alone)
        except Exception:
            await self._leave(renderer, discard=True)
            raise

    async def close(self, page: LivePage, with_renderer: bool = False) -> None:
        page.close()
        await self._leave(page.tab.renderer, with_renderer)

    async def _leave(self, renderer: Renderer, discard: bool) -> None:
        self._pages -= Counter([renderer])
        takes_more = any(renderer is shared for shared, _ in self._shared)
        if discard or not (self._pages[renderer] or takes_more):
            await self._chromium.discard(renderer)

    async def _next_shared(self) -> Renderer:
        async with self._choosing:
            renderer, opened = self._shared[0]
            if renderer is None or not renderer.alive:
                renderer, opened = await self._chromium.new_renderer(), 0
            full = opened + 1 >= PAGES_PER_RENDERER
            self._shared[0] = (None, 0) if full else (renderer, opened + 1)
            self._shared.rotate(-1)
            return renderer
