"""Generated geometry tasks with their drafts. Each is built once for all the tests."""

from functools import cache

from sightgym.geometry.generator import puzzle_for
from sightgym.geometry.registry import families
from tests.helpers import make

OURS = {name: each for name, each in families().items() if each.built_in}


@cache
def _environment(family, level, size):
    return make("generated geometry", families=family, difficulty=level, screen_size=size)


@cache
def puzzle(family, level, index, size=(672, 672)):
    environment = _environment(family, level, size)
    return puzzle_for(environment.labels.at(index, "test"), environment.screen)
