"""A point in an episode on a live page: how it started, and every gesture since."""

from dataclasses import dataclass, field

from sightgym.browser.script import Gesture, Opening, Sight


@dataclass(eq=False)
class Moment:
    opening: Opening = field(repr=False)
    key: str
    """Equal for equal histories."""
    sight: Sight
    before: "Moment | None" = field(default=None, repr=False)
    gesture: Gesture = field(default=Gesture(), repr=False)
    steps: int = 0
    picture_digest: bytes | None = None
    """Set once a picture of it has been taken."""
    last_used: int = 0

    def history(self) -> list["Moment"]:
        """From the start up to this one."""
        moments = [self]
        while before := moments[-1].before:
            moments.append(before)
        return moments[::-1]
