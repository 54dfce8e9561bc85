"""Asks whether clicking on generated pages teaches a small model anything that carries over.

    python examples/transfer.py [--warm-up-steps 300] [--test-tasks 100] [--output FOLDER]

One adapter learns from the solver's clicks. A control learns from the same replies shuffled among
the pictures, which teach only the reply's form. It takes train_vlm.py's options, and also resumes.
"""

import asyncio
import json
import math
import sys
from argparse import Namespace
from itertools import islice
from statistics import median

import vlm
from train_vlm import Record, exported, read_settings, warm_up
from transformers import set_seed

import sightgym.trl
from sightgym.report.statistics import estimate
from sightgym.widgets.looks import ONLY_IN_TEST

FORM = {"max_turns": 1, "coordinates": "normalized", "system_prompt": ""}
WIDGETS = {**FORM, "difficulty": "easy", "impossible": 0}
TRAINED = ["click_text", "click_icon", "click_card", "toggle"]
HELD_OUT = ["click_cell", "click_relation", "rate"]
MINIWOB = ["click-test", "click-test-2", "click-button", "click-link", "click-dialog", "click-tab"]
CONTROL_STEPS = 50
DEFAULTS = [
    "browser-widgets",
    *("--arguments", json.dumps(WIDGETS | {"families": TRAINED})),
    *("--warm-up-steps", "300", "--warm-up-batch", "4", "--warm-up-rate", "1.5e-3"),
    *("--max-tokens", "32", "--test-tasks", "100", "--output", "outputs/transfer"),
]


def test_sets(count):
    """Each one's name, environment and task indices."""
    looks = sightgym.trl.held_out("browser-widgets", **WIDGETS, families=TRAINED)
    marks = [mark for each in ONLY_IN_TEST for mark in (f"-{each}", f"{each}&#x27;")]
    unseen = (
        at
        for at, task in enumerate(looks.tasks)
        if any(mark in task.html.partition(">")[0] for mark in marks)
    )
    yield "unseen looks", looks, list(islice(unseen, count))
    families = sightgym.trl.held_out("browser-widgets", **WIDGETS, families=HELD_OUT)
    yield "unseen families", families, range(count)
    yield (
        "MiniWoB++",
        sightgym.trl.held_out("browser-miniwob", **FORM, families=MINIWOB),
        range(count),
    )


async def outcome(episode):
    """Whether it succeeded, whether its call was valid, and how many pixels from the solver's."""
    (action,), environment, off = episode.actions, episode.environment, None
    if environment.has_solver and action.tool == "click" and not action.refused:
        (right,) = (await environment.start(episode.task)).solution()
        points = (dict(right.named), action.arguments)
        off = math.dist(*(environment.screen.locate(each["x"], each["y"]) for each in points))
    return episode.score().success, not action.refused, off


def described(outcomes):
    successes, valid, distances = zip(*outcomes)
    share, distances = estimate(successes), [each for each in distances if each is not None]
    off = f"; {median(distances):.0f} px off" if distances else ""
    return f"{share.mean:.0%} ({share.low:.0%} to {share.high:.0%}); {sum(valid)} valid{off}"


def main(settings):
    record, processor = Record(settings), vlm.load_processor(settings.model, settings.picture_side)
    rows = exported(settings)
    replies = list(rows.shuffle(seed=settings.seed)["completion"])
    mismatched = rows.map(lambda _, at: {"completion": replies[at]}, with_indices=True)
    briefly = Namespace(**vars(settings) | {"warm_up_steps": CONTROL_STEPS})

    def train(name, own_settings, own_rows):
        set_seed(settings.seed)
        model = vlm.load_model(settings.model, adapted=vlm.LANGUAGE)
        return warm_up(model, processor, own_settings, settings.output / name, own_rows, "cosine")

    def test(name, environment, tasks):
        model = vlm.load_model(settings.model, settings.output / name)
        episodes = vlm.played(model, processor, environment, settings.max_tokens, tasks)
        return [asyncio.run(outcome(each)) for each in episodes]

    for name, *given in (("form only", briefly, mismatched), ("trained", settings, rows)):
        record.once(name, train, name, *given)
        for title, *tasks in test_sets(settings.test_tasks):
            outcomes = record.once(f"{name}, {title}", test, name, *tasks)
            print(f"{name}, on {title}: {described(outcomes)}", flush=True)


if __name__ == "__main__":
    main(read_settings([*DEFAULTS, *sys.argv[1:]]))
