"""The pages that the `miniwob` package registers. They are served from where it is installed."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sightgym.computer import Page
from sightgym.errors import UsageError

SIZE = (160, 210)
FLIGHT_SIZE = (375, 667)
MODULE = {"sightgym.js": Path(__file__).with_name("task.js").read_text("utf-8")}


@cache
def names() -> tuple[str, ...]:
    """Empty if the package is not installed."""
    if not find_spec("miniwob"):
        return ()
    import gymnasium
    import miniwob  # noqa: F401 (it registers its pages)

    return tuple(
        sorted(each.name for each in gymnasium.registry.values() if each.namespace == "miniwob")
    )


@cache
def folder() -> Path:
    package = find_spec("miniwob")
    if package is None or package.origin is None:
        raise UsageError("browser-miniwob needs its pages: pip install 'sightgym[miniwob]'.")
    return Path(package.origin).with_name("html")


def is_flight(name: str) -> bool:
    """Three pages are copies of airlines' sites for a phone, and have a size of their own."""
    return name.startswith("flight.")


def page_of(name: str, data: Any, zoom: int) -> Page:
    flight = is_flight(name)
    return Page(
        folder=folder(),
        files=MODULE,
        path=f"{name.replace('.', '/')}/wrapper.html" if flight else f"miniwob/{name}.html",
        module="sightgym.js",
        data=data,
        megabytes=(20 if flight else 8) + zoom**2 * (3 if flight else 1) // 2,
    )
