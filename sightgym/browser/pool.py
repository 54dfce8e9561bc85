"""Hands steps to an app's pages, and redoes them on a fresh page when one fails."""

import asyncio
import logging
import math
from collections import deque
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sightgym.browser.chromium import Chromium
from sightgym.browser.page import AppPage, app_page
from sightgym.errors import InfrastructureError

STEP_SECONDS = 10.0
TRIES_PER_STEP = 4
FAILURES_IN_A_ROW = 8  # then every waiting step fails, so that none waits out the whole queue
BATCH = 16
BUSY_SECONDS_PER_PAGE = 120  # a renderer's memory creeps up, which over days would add up

logger = logging.getLogger("sightgym")


@dataclass
class Job:
    step: str
    request: Any
    answer: Future[Any] = field(default_factory=Future)
    failures: int = 0


def finish(answer: Future[Any], outcome: Any) -> None:
    with suppress(InvalidStateError):  # the caller has cancelled
        if isinstance(outcome, Exception):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)


class PagePool:
    """Lives on the browser thread."""

    def __init__(self, chromium: Chromium, folder: Path, most_pages: int) -> None:
        self._chromium = chromium
        self._folder = folder
        self._most_pages = most_pages
        self._waiting: deque[Job] = deque()
        self._work = asyncio.Event()
        self._workers: list[asyncio.Task[None]] = []
        self._running = 0
        self._failures_in_a_row = 0

    def submit(self, job: Job) -> None:
        self._waiting.append(job)
        self._work.set()
        if len(self._workers) < min(self._most_pages, len(self._waiting) + self._running):
            self._workers.append(asyncio.create_task(self._keep_a_page()))

    def close(self) -> None:
        for worker in self._workers:
            worker.cancel()
        self._fail_waiting(InfrastructureError("The browser was shut down."))

    async def _keep_a_page(self) -> None:
        while True:
            await self._wait_for_work()
            try:
                async with app_page(self._chromium, self._folder) as page:
                    while page.busy_seconds < BUSY_SECONDS_PER_PAGE:
                        await self._wait_for_work()
                        await self._run(page, self._take_batch())
            except Exception as error:
                logger.debug("Replacing a page", exc_info=True)
                self._failures_in_a_row += 1
                if self._failures_in_a_row >= FAILURES_IN_A_ROW:
                    self._failures_in_a_row = 0
                    self._fail_waiting(error)

    async def _wait_for_work(self) -> None:
        while not self._waiting:
            self._work.clear()
            await self._work.wait()

    def _take_batch(self) -> list[Job]:
        # A step that has failed before runs alone, so that it cannot take others down with it.
        share = min(BATCH, math.ceil(len(self._waiting) / len(self._workers)))
        size = 1 if self._waiting[0].failures else share
        return [self._waiting.popleft() for _ in range(size)]

    async def _run(self, page: AppPage, jobs: list[Job]) -> None:
        self._running += len(jobs)
        try:
            async with asyncio.timeout(STEP_SECONDS):
                answers = await page.run([(job.step, job.request) for job in jobs])
        except BaseException as error:
            for job in reversed(jobs):
                job.failures += 1
                if job.failures < TRIES_PER_STEP and isinstance(error, Exception):
                    self._waiting.appendleft(job)
                    self._work.set()
                else:
                    finish(job.answer, reported(error))
            raise
        finally:
            self._running -= len(jobs)
        self._failures_in_a_row = 0
        for job, answer in zip(jobs, answers, strict=True):
            finish(job.answer, answer)

    def _fail_waiting(self, error: Exception) -> None:
        while self._waiting:
            finish(self._waiting.popleft().answer, reported(error))


def reported(error: BaseException) -> InfrastructureError:
    words = "it stopped answering" if isinstance(error, TimeoutError) else str(error) or repr(error)
    return InfrastructureError(f"Chromium failed: {words}")
