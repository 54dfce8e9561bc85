"""A task's folder: its settings, its task.js, and the page that they make."""

import json
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sightgym.computer import Page
from sightgym.core.options import ScreenSide, Turns, explain
from sightgym.errors import UsageError

SETTINGS = "sightgym.toml"
MOST_BYTES = 1_000_000
BRIDGE = Path(__file__).with_name("bridge.js")


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    page: str = "index.html"
    families: Annotated[list[Annotated[str, Field(pattern=r"^[\w.-]+$")]], Field(min_length=1)] = [
        "task"
    ]
    screen_size: tuple[ScreenSide, ScreenSide] = (1120, 672)
    max_turns: Turns = 20


@dataclass(frozen=True)
class Folder:
    path: Path

    @cached_property
    def settings(self) -> Settings:
        if not self.path.is_dir():
            raise UsageError(f"folder: there is no folder {self.path}.")
        file = self.path / SETTINGS
        if file.is_file() and file.stat().st_size > MOST_BYTES:
            raise UsageError(f"{file} is larger than {MOST_BYTES:,} bytes.")
        try:
            text = file.read_text("utf-8-sig") if file.is_file() else ""
            return Settings.model_validate(tomllib.loads(text))
        except ValidationError as error:
            raise explain(error, Settings, str(file)) from None
        except ValueError as error:
            raise UsageError(f"{file} is not TOML in UTF-8: {error}.") from None

    @property
    def script_name(self) -> str:
        return str(PurePosixPath(self.settings.page).with_name("task.js"))

    @cached_property
    def script(self) -> str:
        for name in (self.settings.page, self.script_name):
            path = (self.path / name).resolve()
            if not path.is_file() or not path.is_relative_to(self.path):
                raise UsageError(
                    f"There is no {name} in {self.path}. `sightgym new DIR` writes an example."
                )
        return path.read_text("utf-8-sig", errors="replace")

    def place_of(self, function: str) -> str | None:
        """The file and line at which it is defined."""
        definition = rf"(function\s*|(const|let|var|as)\s+){function}\b"
        found = re.search(rf"^(?!\s*//).*{definition}", self.script, re.MULTILINE)
        return found and f"{self.script_name}:{self.script.count(chr(10), 0, found.start()) + 1}"

    def page(self, data: Any) -> Page:
        return Page(
            folder=self.path,
            path=quote(self.settings.page),
            files={"sightgym-bridge.js": self._bridge},
            module="sightgym-bridge.js",
            data=data,
        )

    @cached_property
    def _bridge(self) -> str:
        return f"const FILE = {json.dumps(self.script_name)};\n{BRIDGE.read_text('utf-8')}"
