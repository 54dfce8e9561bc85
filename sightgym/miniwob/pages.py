"""The pages that the `miniwob` package registers. They are served from where it is installed."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from sightgym.computer import Page
from sightgym.errors import UsageError

SIZE = (160, 210)
FLIGHT_SIZE = (375, 667)
# These libraries keep something from one task to the next, so their pages are loaded each time.
REMEMBERS = re.compile(
    rb"datepicker\(|transition\(|d3\.timer|jscolor|quill|raphael|selectric|cube\.js"
)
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


def path_of(name: str) -> str:
    return f"{name.replace('.', '/')}/wrapper.html" if is_flight(name) else f"miniwob/{name}.html"


@cache
def starts_in_place(name: str) -> bool:
    """benchmarks/determinism.py holds each such start to be the same as one on a fresh page."""
    return not (is_flight(name) or REMEMBERS.search((folder() / path_of(name)).read_bytes()))


def page_of(name: str, seed: int, mode: str, zoom: int) -> Page:
    in_place = starts_in_place(name)
    return Page(
        folder=folder(),
        files=MODULE,
        path=path_of(name),
        module="sightgym.js",
        data={"seed": seed, "mode": mode, "inPlace": in_place},
        in_place=in_place,
        megabytes=30 + 7 * zoom**2 if is_flight(name) else 16 + zoom**2,
    )
