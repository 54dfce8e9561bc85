"""Judges what has changed on a page against what was asked."""

import re
from collections.abc import Mapping

from sightgym.core.rules import Verdict
from sightgym.widgets.tasks import (
    ANSWER,
    ORDER,
    PRESSED,
    SELECTION,
    VIEW,
    Setting,
    Want,
    WidgetTask,
)

IMPOSSIBLE = "impossible"
MOST_PARTIAL_CREDIT = 0.8
IGNORED_AT_THE_ENDS = " \t\n.,;:!\"'`*“”‘’"  # noqa: RUF001

Changes = Mapping[str, Setting]


def judge_page(task: WidgetTask, changes: Changes, answer: str | None) -> Verdict:
    wants = [want for want in task.wants if not want.key.startswith(VIEW)]
    keys = {want.key for want in wants}
    stray = [key for key in changes if key not in keys and not key.startswith(VIEW)]
    gave_up = bool(re.search(rf"\b{IMPOSSIBLE}\b", answer or "", re.IGNORECASE))
    metrics = {"impossible": not task.possible, "gave_up": gave_up, "stray_changes": len(stray)}

    def verdict(closeness: float, why: str) -> Verdict:
        return Verdict(not why, closeness, metrics, why)

    if PRESSED in stray or (PRESSED in changes and not task.possible):
        return verdict(0, "pressed a button that was not to be pressed")
    if stray:
        return verdict(0, "changed a control that the request does not name")
    if not task.possible:
        return verdict(1, "") if gave_up else verdict(0, "did not say that it is impossible")
    if gave_up:
        return verdict(0, "gave up on a request that can be met")
    done = {**changes, ANSWER: answer or ""}
    credits = [credit(want, done.get(want.key)) for want in wants]
    if min(credits) == 1:
        return verdict(1, "")
    missed = wants[[each < 1 for each in credits].index(True)]
    if PRESSED in changes and credits[-1] < 1:
        return verdict(0, "pressed the wrong button")
    # Sending a form off is worth nothing by itself.
    earned = sum(each for want, each in zip(wants, credits) if want.key != PRESSED)
    return verdict(
        MOST_PARTIAL_CREDIT * earned / len(wants), _shortfall(missed, done.get(missed.key))
    )


def credit(want: Want, got: Setting | None) -> float:
    """1 if it is as wanted. A number earns less and less, up to twice its tolerance."""
    if got is None:
        return 0
    if want.key == ANSWER:
        return str(got).strip(IGNORED_AT_THE_ENDS).casefold() == str(want.value).casefold()
    if want.key == SELECTION:
        return str(got).strip(IGNORED_AT_THE_ENDS) == want.value
    if want.tolerance:
        return max(0, min(1, 2 - abs(float(got) - float(want.value)) / want.tolerance))
    return (got.strip() if isinstance(got, str) else got) == want.value


def _shortfall(want: Want, got: Setting | None) -> str:
    if want.key == PRESSED:
        return "did not press the button"
    if want.key == ANSWER:
        return f"answered {got!r}, not {want.value!r}"
    if got is None:
        return "did not make a change that was asked for"
    if want.key == ORDER:
        return "left the items in another order"
    return f"{'selected' if want.key == SELECTION else 'set'} {got!r}, not {want.value!r}"
