"""A request to the model under the v1 API, which leaves retrying to the harness."""

import asyncio
import json
import logging
import random
import re
from typing import Any

import aiohttp
from verifiers.v1.errors import ProviderError

FAULT_TRIES = 4
RATE_LIMIT_PATIENCE = 300
"""Seconds that one request may spend waiting. A limit is usually counted by the minute."""
FIRST_BACKOFF, LONGEST_BACKOFF = 1, 16
SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
ASKED_WAIT = re.compile(r"(?:try again in|retry in|retry after) ([\d.hms ]{2,24})", re.IGNORECASE)

logger = logging.getLogger("sightgym")


async def complete(http: aiohttp.ClientSession, endpoint: str, body: bytes) -> dict[str, Any]:
    """The server's response, after waiting out its rate limits and passing faults."""
    faults, backoff, waited = 0, FIRST_BACKOFF, 0.0
    while True:
        async with http.post(f"{endpoint}/chat/completions", data=body) as response:
            if response.ok:
                return dict(json.loads(await response.read()))
            status, text = response.status, await response.text()
        # Jitter keeps thousands of rollouts from coming back at once.
        wait = asked_wait(response.headers.get("Retry-After"), text) + random.uniform(0, backoff)
        if status == 429:
            retry = waited + wait <= RATE_LIMIT_PATIENCE and "insufficient_quota" not in text
            if not retry:
                logger.warning("A rate limit did not pass. Check the quota, or lower -c.")
        else:
            faults += 1
            retry = (status == 408 or status >= 500) and faults < FAULT_TRIES
        if not retry:
            raise ProviderError(text, status_code=status)
        await asyncio.sleep(min(wait, RATE_LIMIT_PATIENCE))
        backoff, waited = min(2 * backoff, LONGEST_BACKOFF), waited + wait


def asked_wait(retry_after: str | None, text: str) -> float:
    """Seconds. verifiers relays a refusal without its headers, but many say it in words too."""
    if retry_after and retry_after.isdecimal():
        return float(retry_after)
    asked = ASKED_WAIT.search(text)
    parts = re.findall(r"(\d+(?:\.\d+)?) ?(ms|s|m|h)", asked[1]) if asked else []
    return sum(float(number) * SECONDS[unit] for number, unit in parts)
