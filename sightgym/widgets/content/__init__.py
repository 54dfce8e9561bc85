"""The words that pages are written in, read from the files beside this one."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from sightgym.core.tasks import Value

Names = tuple[str, ...]


class Product(Value):
    brands: Names
    logo: str
    pages: dict[str, str]
    """Each page's name and icon."""
    things: Names
    record: str
    """What a row of its tables is. The fields below describe the columns."""
    prefix: str
    title: str
    titles: tuple[Names, Names] | None = None
    group: Names
    """A heading, then its values."""
    statuses: Names
    amount: tuple[str, str, int, int]
    count: str
    date: str


class Vocabulary(Value):
    words: dict[str, Names]
    page_icons: dict[str, str]
    tools: tuple[dict[str, str], ...]
    row_tools: dict[str, str]
    goods: dict[str, str]
    lists: dict[str, str]
    choices: dict[str, Names]
    dialogs: tuple[tuple[str, str, str], ...]
    menus: dict[str, dict[str, Names]]


@cache
def products() -> tuple[Product, ...]:
    return tuple(map(Product.model_validate, _read("products")))


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary.model_validate(_read("words"))


def words(kind: str) -> Names:
    return vocabulary().words[kind]


def _read(name: str) -> Any:
    return yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes())
