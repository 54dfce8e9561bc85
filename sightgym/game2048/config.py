"""The YAML file of the published environment."""

import logging
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from sightgym.core.options import Share, Turns, explain
from sightgym.errors import UsageError

MOST_BYTES = 1_000_000

logger = logging.getLogger("sightgym")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _skip_empty_keys(cls, data: Any) -> Any:
        """A key whose lines are all commented out reads as null."""
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return {} if data is None else data


class Weights(Section):
    task_completion: Share = 0.8
    format_compliance: Share = 0.1
    tool_execution: Share = 0.1


class Defaults(Section):
    max_turns: Turns | None = None


class Parser(Section):
    use_thinking: bool | None = None
    xml_weight: Share | None = None
    action_weight: Share | None = None


class Rubric(Section):
    weights: Weights = Field(default_factory=Weights)


class Config(Section):
    system_prompt: str | None = None
    defaults: Defaults = Field(default_factory=Defaults)
    parser: Parser = Field(default_factory=Parser)
    rubric: Rubric = Field(default_factory=Rubric)
    job: Any = None
    action_mappings: Any = None


def read_config(path: Path) -> dict[str, Any]:
    """The file's settings, under the names of the arguments that they stand for."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise UsageError(f"config_path: {path} is larger than {MOST_BYTES:,} bytes.")
        config = Config.model_validate(yaml.safe_load(path.read_bytes()))
    except OSError as error:
        raise UsageError(f"config_path: cannot read {path}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise UsageError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    except ValidationError as error:
        raise explain(error, Config, str(path)) from None
    if unused := sorted(config.model_fields_set & {"job", "action_mappings"}):
        logger.warning("%s: %s will not be used.", path, " and ".join(unused))
    return {
        **config.model_dump(include={"system_prompt"}, exclude_unset=True),
        **config.defaults.model_dump(exclude_unset=True),
        **config.parser.model_dump(exclude_unset=True),
        **{name: getattr(config.rubric, name) for name in config.rubric.model_fields_set},
    }
