"""Solves browser-widgets' tasks, and checks every page on the way for controls that overlap or are
cut off. Also finds the one point that would hit the most targets, as a guess from position would.

python -m benchmarks.widget_pages [--count 1000] [--sheet pages.png]
"""

import argparse
import asyncio
import io
import sys
from collections import Counter

import numpy as np
from PIL import Image

from sightgym.core.options import LEVELS
from sightgym.widgets.environment import Widgets
from tests.widget_pages import Inspected, faults_on_the_way

AT_ONCE = 3


def clicked_box(episode):
    """The pixels at which a single click solves it, if any do."""
    (want, *others), places = episode.task.wants, episode.state.report["places"]
    place = places.get(want.value if want.key == "pressed" else want.path[-1].id)
    if episode.task.possible and not (others or want.drop) and place and "dy" not in place:
        left, top, width, height = map(round, place["box"])
        return np.s_[top : top + height, left : left + width]
    return None


def hit_by_guessing(boxes, screen):
    """The best point for each half of the targets is tried on the other half."""
    halves = np.zeros((2, screen.height, screen.width), int)
    for at, box in enumerate(boxes):
        halves[at % 2][box] += 1
    return sum(halves[1 - at].flat[halves[at].argmax()] for at in (0, 1)) / len(boxes)


async def check(level, count):
    environment = Inspected.load({"difficulty": level, "num_examples": count})
    tasks, tally, boxes = iter(environment.tasks), Counter(), {}

    async def work():
        for task in tasks:
            episode = await environment.start(task)
            if box := clicked_box(episode):
                boxes[task.id] = box
            if faults := await faults_on_the_way(episode):
                print(task.id, *faults[:3], sep="\n  ", flush=True)
            tally.update(won=episode.score().success, faulty=bool(faults))

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))
    narrowest = min(side.stop - side.start for box in boxes.values() for side in box)
    guessed = hit_by_guessing([boxes[id] for id in sorted(boxes)], environment.screen)
    print(
        f"{level}: the solver wins {tally['won']} of {count}; {tally['faulty']} have a fault. Of "
        f"{len(boxes)} targets of one click, the narrowest is {narrowest} px, and the best single "
        f"point hits {guessed:.1%}.",
        flush=True,
    )
    return tally["faulty"]


async def contact_sheet(tasks, columns, size, gap=6):
    environment = Widgets.load({})
    width, height = size[0] + gap, size[1] + gap
    sheet = Image.new("RGB", (columns * width - gap, len(tasks) // columns * height - gap), "grey")
    for at, task in enumerate(tasks):
        episode = await environment.start(task)
        picture = Image.open(io.BytesIO(await episode.picture())).resize(size, Image.LANCZOS)
        sheet.paste(picture, (at % columns * width, at // columns * height))
        await episode.act("done")
    return sheet


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="tasks at each difficulty")
    parser.add_argument("--sheet", help="only save a contact sheet of 100 pages here")
    arguments = parser.parse_args()
    if arguments.sheet:
        tasks = Widgets.load({"difficulty": list(LEVELS), "num_examples": 100}).tasks
        return (await contact_sheet(tasks, 5, (560, 336))).save(arguments.sheet)
    return any([await check(level, arguments.count) for level in LEVELS])


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
