"""What a live page is told to be and to do. These are values, so they can be done again."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from sightgym.errors import InfrastructureError


class ScriptError(InfrastructureError):
    """The task's own module is missing or has thrown. The message has the file and line."""


@dataclass(frozen=True, kw_only=True)
class Page:
    """The web page of one task."""

    folder: Path | None = None
    """Static files. The page can request these, `files`, and nothing else."""
    files: Mapping[str, str] = field(default_factory=dict)
    """Text by file name, served before the folder's files."""
    path: str = "index.html"
    module: str = "task.js"
    """An ES module that may export `start(data)` and `report()`. Both give JSON."""
    data: Any = None
    in_place: bool = False
    """Whether `start` rebuilds everything, so that a used page need not be loaded again."""
    megabytes: int = 60
    """The memory that one such page takes."""
    drawn_on_demand: str = ""
    """A CSS selector for large canvases, which then stay transparent between pictures."""


@dataclass(frozen=True)
class Opening:
    """Everything that decides how an episode starts."""

    page: Page
    seed: str
    size: tuple[int, int]
    """In the page's own pixels."""
    zoom: int
    pause: int
    """The milliseconds that pass after the start."""
    headless: bool

    @cached_property
    def site(self) -> str:
        """Openings of one site can follow each other in a tab."""
        return digest(str(self.page.folder), self.size, self.zoom)

    @cached_property
    def document(self) -> str:
        return digest(self.site, dict(self.page.files), self.page.path, self.page.module)

    @cached_property
    def key(self) -> str:
        page = self.page
        return digest(self.document, page.data, page.in_place, self.seed, self.pause, self.headless)


Events = tuple[tuple[str, Mapping[str, Any]], ...]
"""DevTools commands, each with its parameters."""


@dataclass(frozen=True)
class Burst:
    """Input events that follow each other at once, and the milliseconds that then pass."""

    events: Events
    pause: int


@dataclass(frozen=True)
class Hold:
    """A button that stays pressed. On a scrollbar's track that would repeat in real time."""

    spot: tuple[float, float]
    """In the page's own pixels."""
    click: Events
    """Tried first at such a spot, since only its effect tells the track from the thumb."""
    instead: Burst
    """All that is left to do if the click had an effect."""


@dataclass(frozen=True)
class Gesture:
    bursts: tuple[Burst, ...] = ()
    hold: Hold | None = None


@dataclass(frozen=True)
class Sight:
    """What a page says once it has come to rest."""

    report: Any
    notes: tuple[str, ...]
    """What happened that no picture shows, such as an alert."""
    started: Any = None
    """What `start` gave, if it has just run."""


def digest(*values: Any) -> str:
    return hashlib.blake2b(json.dumps(values).encode(), digest_size=16).hexdigest()
