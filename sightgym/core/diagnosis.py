"""Notices a run that scores badly because of how it is set up, and names the setting."""

import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from sightgym.core.actions import Replies
from sightgym.core.reply_format import ReplyFormat
from sightgym.core.review import Aim
from sightgym.core.screen import Coordinates, Screen

MOST_AIMS = 3000  # enough to judge a scale and to fill a scatter
WATCHED_EPISODES = 512
FEWEST_REPLIES = 3
CUT_OFF_SHARE = 0.2
READINGS = {
    "pixels": "pixels",
    "normalized": "0 to 1000",
    "normalized_yx": "[y, x] from 0 to 1000",
    "percent": "percentages",
}

logger = logging.getLogger("sightgym")


class Diagnosis:
    """Of one environment's episodes. The log and the report both use it."""

    def __init__(self, screen: Screen | None, reply_format: ReplyFormat) -> None:
        self._screen, self._format = screen, reply_format
        self.aims: list[Aim] = []
        self._episodes = self._replies = self._with_call = self._cut_off = 0
        self._logged: set[str] = set()

    @property
    def is_watching(self) -> bool:
        """A mistake of set-up shows early, so a long run is not slowed to look for one."""
        return self._episodes < WATCHED_EPISODES

    def add(self, replies: Replies, aims: Sequence[Aim]) -> None:
        self._episodes += 1
        self._replies += len(replies)
        self._with_call += sum(any(action.had_call for action in reply) for reply in replies)
        self._cut_off += sum(any(each.fault == "cut_off" for each in reply) for reply in replies)
        self.aims += aims[: MOST_AIMS - len(self.aims)]

    def findings(self) -> dict[str, str]:
        """Advice, by the setting that it concerns."""
        found = {"replies": self._of_replies(), "coordinates": self._of_points()}
        return {setting: advice for setting, advice in found.items() if advice}

    def log_once(self, environment_id: str) -> None:
        if self._episodes.bit_count() == 1 or self._episodes < 8:
            for setting, advice in self.findings().items():
                if setting not in self._logged:
                    self._logged.add(setting)
                    logger.warning("%s: %s", environment_id, advice)

    def _of_replies(self) -> str | None:
        if self._replies < FEWEST_REPLIES:
            return None
        if self._cut_off > CUT_OFF_SHARE * self._replies:
            return (
                f"{self._cut_off} of {self._replies} replies were cut off by the token limit "
                "before they had a whole call. Raise max_tokens."
            )
        if self._with_call:
            return None
        advice = {
            "native": 'If the server has no tool parser, set tool_format="xml".',
            "xml": 'If the model is trained on function calls, set tool_format="native". A '
            "system_prompt of your own must explain the <tool> tags.",
            "action": "Check that dialect suits the model.",
            "answer": f"The prompt or system_prompt must ask for <{self._format.tag}> tags.",
        }[self._format.syntax]
        return f"None of {self._replies} replies had a call or an answer. {advice}"

    def _of_points(self) -> str | None:
        screen = self._screen
        table = np.array([aim for aim in self.aims if aim.target_x and aim.target_y])
        if not screen or not len(table):
            return None
        given, targets, radii = table[:, :2], table[:, 2:4], table[:, 4]

        def hits(extent: Sequence[float], order: int = 1, shift: int = 0) -> int:
            pixels = np.roll(given[:, ::order], shift, axis=0) * screen.size / np.maximum(extent, 1)
            return int((np.hypot(*(pixels - targets).T) <= radii).sum())

        def hits_in(coordinates: Coordinates, shift: int = 0) -> int:
            other = replace(screen, coordinates=coordinates)
            return hits(other.extent, other.order, shift)

        width, height = (round(side) for side in np.median(given / targets, axis=0) * screen.size)
        as_played, resized = hits_in(screen.coordinates), hits((width, height))
        best = max(get_args(Coordinates), key=hits_in)
        by_luck = hits_in(best, shift=len(table) // 2)  # each point against another task's target
        start = f"{as_played} of {len(table)} points are on target, but"
        if _clearly_more(hits_in(best), max(as_played, by_luck)) and hits_in(best) >= 0.9 * resized:
            return (
                f"{start} {hits_in(best)} would be if read as {READINGS[best]}. "
                f'Set coordinates="{best}".'
            )
        if _clearly_more(resized, as_played) and resized > len(table) / 2:
            return (
                f"{start} {resized} would be in a picture of about {width}x{height}, so the "
                "provider probably resizes it. Set screen_size to that size or a smaller one, "
                "such as [672, 672]."
            )
        return None


def _clearly_more(hits_otherwise: int, hits: int) -> bool:
    """Whether another reading of a model's points does better than luck would explain."""
    luck = 3 * math.sqrt(hits_otherwise + hits)  # three standard deviations of the difference
    return hits_otherwise - hits > max(hits, luck)
