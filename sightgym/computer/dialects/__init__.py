"""The standard actions in the forms that model families were trained on."""

from collections.abc import Mapping
from typing import Literal

from sightgym.computer.dialects import claude, qwen, ui_tars
from sightgym.computer.dialects.dialect import STANDARD, Dialect

DialectName = Literal["standard", "qwen", "ui-tars", "claude"]

DIALECTS: Mapping[DialectName, Dialect] = {
    "standard": STANDARD,
    "qwen": qwen.DIALECT,
    "ui-tars": ui_tars.DIALECT,
    "claude": claude.DIALECT,
}
