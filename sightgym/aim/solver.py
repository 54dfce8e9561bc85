"""The reference solver clicks each centre."""

from sightgym.core.replies import Call
from sightgym.core.screen import Screen


def click_at(screen: Screen, point: tuple[float, float]) -> Call:
    x, y = screen.from_pixels(*point)
    return Call.of("click", x=x, y=y)
