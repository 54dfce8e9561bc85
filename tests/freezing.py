"""Pins a frozen suite: the hashes that loading checks, and what only playing can show.

Usage: python -m tests.freezing SUITE. A suite that has been released is never pinned again.
"""

import asyncio
import io
import json
import sys
from pathlib import Path

from PIL import Image

from sightgym.audit.contract import play_at_random
from sightgym.suite.frozen import FOLDER, Frozen, digest, hash_of
from sightgym.suite.mix import load_members

PLAYED = Path(__file__).with_name("frozen_suites.json")
TASKS = 2
"""Of each member."""
SOLVER_REPLIES = 3
THUMBNAIL = (6, 4)


async def play_of(member):
    """A hash of the words and scores of half-solved tasks, and a thumbnail of each."""
    seen, thumbnails = [], []
    for index in range(TASKS):
        episode = await member.start(index)
        if picture := await episode.picture():
            small = Image.open(io.BytesIO(picture)).convert("RGB").resize(THUMBNAIL, Image.BOX)
            thumbnails.append(small.tobytes().hex())
        astray = await play_at_random(episode.fork(), index, 2)
        while not episode.done and len(episode.replies) < SOLVER_REPLIES:
            await episode.play(episode.solution())
            seen.append(vars(episode.score()))
        seen += [episode.task.prompt, member.caption(episode.task, 1), vars(astray.score())]
        seen += [action.message for action in episode.actions + astray.actions]
    return {"hash": digest(seen), "thumbnails": thumbnails}


async def freeze(name):
    frozen = Frozen.named(name)
    played = json.loads(PLAYED.read_text()) if PLAYED.exists() else {}
    for part, member in zip(frozen.parts, load_members(frozen.options)):
        before, part.hash = part.hash, hash_of(member, part)
        played.setdefault(name, {})[part.id] = await play_of(member)
        print(f"{part.id:20}{part.hash}  {'as before' if before == part.hash else 'changed'}")
    (FOLDER / f"{name}.json").write_text(frozen.model_dump_json(indent=2) + "\n")
    PLAYED.write_text(json.dumps(played, indent=2) + "\n")


if __name__ == "__main__":
    asyncio.run(freeze(*sys.argv[1:]))
